"""The appearance models: one file for each kind, and a table of them in `media.appearance_model`."""
