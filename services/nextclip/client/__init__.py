"""The Python client: one class, whether the project is in this process or behind a server."""
