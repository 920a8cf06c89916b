"""Strategies: rules that rank the unlabelled clips."""
