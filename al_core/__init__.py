"""The methods: arrays in, arrays out. Nothing here touches files, the network, Ray or gRPC."""
