"""Video files. Only this package knows about timestamps, rotation and codecs."""
