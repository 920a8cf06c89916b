"""Measures the methods on labelled video."""
