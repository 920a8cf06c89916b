"""Opens a project and wires its parts."""
