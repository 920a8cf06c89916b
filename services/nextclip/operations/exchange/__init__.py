"""Files and platforms: labels in, labels and detectors out."""
