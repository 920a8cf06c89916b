"""Tracks: their key frames, and the boxes between them."""
