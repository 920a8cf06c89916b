"""Every call that a front can make. A module here is answered by its namesake in `nextclip.operations`."""
