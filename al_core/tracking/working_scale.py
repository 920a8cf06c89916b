"""Tracks a large video on smaller pictures, and answers in the video's own pixels."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from al_core.tracking.boxes import Frames, KeyFrames, as_box, as_row, clip_to_picture
from al_core.tracking.estimate import Estimate, Tracker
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

    def estimate(self, keys: KeyFrames) -> Estimate:
        size = working_size(self._picture, keys)
        if self._current is None or self._current[0] != size:
            self._current = size, make_tracker(self._strategy, self._frames_at(size), self._threads)
        given, scale = (
            np.array([as_row(box) for box in keys.values()]),
            np.tile(np.divide(size, self._picture), 2),
        )
        # Only the part in the picture has an appearance, and it needs a few pixels to have one.
        seen = clip_to_picture(given * scale, *size)
        grow = np.maximum(2 - seen[:, 2:], 0)
        seen += np.column_stack([-grow / 2, grow])
        estimate = self._current[1].estimate(dict(zip(keys, map(as_box, seen), strict=True)))
        path = estimate.path / scale
        path[list(keys)] = given
        return replace(estimate, path=path)
