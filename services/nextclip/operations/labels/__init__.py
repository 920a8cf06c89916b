"""Choosing clips, answering them, and looking after the answers."""
