"""Simulated annotators on labelled sets."""
