"""From videos to the features that the methods read."""
