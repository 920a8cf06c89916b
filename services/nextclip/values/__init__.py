"""Values, errors and settings."""
