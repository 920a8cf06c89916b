"""Runs the loop inside a team's own labelling platform: tasks go out, and answers come back."""
