"""What the detector and the labels have to say about the footage."""
