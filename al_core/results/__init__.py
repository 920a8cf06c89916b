"""From a detector and some answers to events, and to counts with intervals."""
