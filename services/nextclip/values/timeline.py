"""Converts between a video's own frames and pixels, and the ticks and working pixels of the methods."""

import math
from dataclasses import dataclass

import numpy as np

from al_core.arrays import Floats, Ints
from al_core.examples import Volume
from al_core.features.working_scale import working_size
from nextclip.values.labels import Action, Box


@dataclass(frozen=True, eq=False)
class Timeline:
    width: int
    height: int
    """Of the picture as a player shows it."""
    seconds: Floats
    """(frames + 1,): when each frame appears, counted from the first, and when the last one ends."""
    ticks: Ints
    """(frames + 1,): the same in ticks. Above 30 frames a second, neighbours share a tick."""

    @property
    def frames(self) -> int:
        return len(self.ticks) - 1

    def to_ticks(self, start_frame: int, end_frame: int) -> tuple[int, int]:
        start = int(self.ticks[start_frame])
        return start, max(int(self.ticks[end_frame]), start + 1)

    def to_volume(self, action: Action) -> Volume:
        start, end = self.to_ticks(action.start_frame, action.end_frame)
        if action.box is None:
            return Volume(start, end)
        (across, down), (x, y, w, h) = self._scales(), action.box
        left, top = math.floor(x * across), math.floor(y * down)
        return Volume(start, end, (left, top, math.ceil((x + w) * across), math.ceil((y + h) * down)))

    def to_action(self, volume: Volume) -> Action:
        first, last = np.searchsorted(self.ticks, [volume.start, volume.end]).tolist()
        start = min(first, self.frames - 1)
        end = min(max(last, start + 1), self.frames)
        if volume.box is None:
            return Action(start, end)
        (across, down), (left, top, right, bottom) = self._scales(), volume.box
        x, y = max(math.floor(left / across), 0), max(math.floor(top / down), 0)
        w, h = min(math.ceil(right / across), self.width) - x, min(math.ceil(bottom / down), self.height) - y
        return Action(start, end, Box(x, y, w, h))

    def _scales(self) -> tuple[float, float]:
        width, height = working_size(self.width, self.height)
        return width / self.width, height / self.height
