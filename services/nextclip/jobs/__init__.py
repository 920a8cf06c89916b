"""The message queue between the gateways and the coordinator."""
