"""The baseline to beat: OpenCV's CSRT tracker, run forward and backward from each click."""

from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np

from al_core.tracking.boxes import Box, Frames, KeyFrames, Path, as_row, clip_to_picture, nearest_key


def csrt_available() -> bool:
    """CSRT is only in OpenCV's contrib build."""
    return hasattr(cv2, "TrackerCSRT")


def csrt_pass(frames: Frames, start: int, box: Box, step: int) -> Iterator[Box]:
    """CSRT's box on each frame after `start`, in the direction `step`. A lost box stays where it was."""
    tracker = getattr(cv2, "TrackerCSRT").create()  # noqa: B009 (the plain build's stubs lack it)
    x, y, w, h = (round(value) for value in box)
    try:
        tracker.init(cv2.cvtColor(frames[start], cv2.COLOR_RGB2BGR), (x, y, max(w, 2), max(h, 2)))
    except cv2.error:  # It refuses a sliver at the edge of the picture.
        tracker = None
    for frame in range(start + step, len(frames) if step > 0 else -1, step):
        if tracker is not None:
            found, moved = tracker.update(cv2.cvtColor(frames[frame], cv2.COLOR_RGB2BGR))
            box = moved if found else box
        yield box


class Csrt:
    """Gives each frame the box of the pass from the nearer click. Passes are kept for later calls."""

    def __init__(self, frames: Frames) -> None:
        self._frames = frames
        self._passes: dict[tuple[int, Box, int], list[Box]] = {}

    def path(self, keys: KeyFrames) -> Path:
        path = np.full((len(self._frames), 4), np.nan)
        owner = nearest_key(keys, len(path))
        for key, box in keys.items():
            if box is None:
                continue
            path[key] = as_row(box)
            owned = np.flatnonzero(owner == key)
            for step, frames in ((1, owned[owned > key]), (-1, owned[owned < key][::-1])):
                if len(frames):
                    path[frames] = self._run(key, box, step, len(frames))
        height, width = self._frames[0].shape[:2]
        return clip_to_picture(path, width, height)

    def _run(self, key: int, box: Box, step: int, length: int) -> list[Box]:
        if len(self._passes.get((key, box, step), [])) < length:
            self._passes[key, box, step] = list(islice(csrt_pass(self._frames, key, box, step), length))
        return self._passes[key, box, step][:length]
