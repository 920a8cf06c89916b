"""What is measured in a video: interest points, their descriptors and their words."""
