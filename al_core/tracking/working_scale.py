"""Tracks a large video on smaller pictures, and answers in the video's own pixels."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from al_core.arrays import Floats
from al_core.tracking.boxes import Frames, KeyFrames, as_boxes, as_path, clip_to_picture
from al_core.tracking.estimate import Estimate, Tracker
from al_core.tracking.passes import Pass
from al_core.tracking.strategies import make_tracker

Size = tuple[int, int]

_ENOUGH_PIXELS = 640 * 480
_MOST_PIXELS = 1920 * 1080
_ENOUGH_OBJECT = 32
"""The trackers see about this many pixels across an object, so more would be thrown away."""


def working_size(picture: Size, keys: KeyFrames) -> Size:
    """The picture, halved for as long as it stays large and the smallest key frame keeps its detail."""
    width, height = picture
    smallest = min(math.sqrt(box[2] * box[3]) for box in keys.values() if box is not None)
    while width * height > _MOST_PIXELS or (
        width * height > _ENOUGH_PIXELS and smallest >= 2 * _ENOUGH_OBJECT
    ):
        width, height, smallest = -(-width // 2), -(-height // 2), smallest / 2
    return width, height


class ScaledTracker:
    def __init__(
        self, strategy: str, frames_at: Callable[[Size], Frames], picture: Size, threads: int
    ) -> None:
        self._strategy, self._frames_at, self._threads = strategy, frames_at, threads
        self._picture = picture
        self._current: tuple[Size, Tracker] | None = None

    def passes(self, keys: KeyFrames) -> list[Pass]:
        tracker, scaled, _ = self._scaled(keys)
        return tracker.passes(scaled)

    def estimate(self, keys: KeyFrames, others: Sequence[Estimate] = (), wait: bool = True) -> Estimate:
        tracker, scaled, scale = self._scaled(keys)
        estimate = tracker.estimate(scaled, [replace(each, path=each.path * scale) for each in others], wait)
        path = estimate.path / scale
        path[list(keys)] = as_path(keys.values())
        return replace(estimate, path=path)

    def _scaled(self, keys: KeyFrames) -> tuple[Tracker, KeyFrames, Floats]:
        """The tracker for these key frames, the same in its pixels, and the factor that takes a box there."""
        size = working_size(self._picture, keys)
        if self._current is None or self._current[0] != size:
            self._current = size, make_tracker(self._strategy, self._frames_at(size), self._threads)
        scale = np.tile(np.divide(size, self._picture), 2)
        # Only the part in the picture has an appearance, and it needs a few pixels to have one.
        seen = clip_to_picture(as_path(keys.values()) * scale, *size)
        grow = np.maximum(2 - seen[:, 2:], 0)
        seen += np.column_stack([-grow / 2, grow])
        return self._current[1], dict(zip(keys, as_boxes(seen), strict=True)), scale
