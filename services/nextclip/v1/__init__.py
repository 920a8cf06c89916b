"""The messages generated from `protos/nextclip/v1`."""
