"""The annotation page, and the HTTP server behind it."""
