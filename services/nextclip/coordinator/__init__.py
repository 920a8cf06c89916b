"""Owns the master detector, and turns each change to the labels into a new ranking."""
