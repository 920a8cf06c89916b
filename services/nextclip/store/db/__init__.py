"""The database: its engines, its schema and its migrations."""
