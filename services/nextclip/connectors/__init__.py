"""The REST APIs of labelling platforms, behind one interface."""
