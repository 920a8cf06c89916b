"""Action detectors."""
