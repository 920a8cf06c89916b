"""What a user can do, written once for every front."""
