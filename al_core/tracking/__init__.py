"""Which frame to box next: trackers that turn a few key frames into a box on every frame."""
