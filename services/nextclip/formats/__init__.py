"""File formats for labels. Their own conventions stop at this package."""
