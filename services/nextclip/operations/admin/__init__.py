"""Looking after a project: its videos, its jobs and who may reach it."""
