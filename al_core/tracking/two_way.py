"""The default tracker: a pass from each side of every stretch between visible key frames, fused."""

import threading
from bisect import bisect_left, bisect_right
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import numpy as np

from al_core.arrays import Floats, Ints, kernel
from al_core.tracking.boxes import Box, Frames, KeyFrames, as_row, clip_to_picture, nearest_key
from al_core.tracking.estimate import Estimate
from al_core.tracking.follower import follow
from al_core.tracking.fusion import Stretch, fuse
from al_core.tracking.scene import Scene

FADE = 4.0
"""A click's help falls by e to this power over the length of its stretch."""

_Start = tuple[int, Box, bool]
"""A pass's key frame, its box, and whether it runs forward."""
_Ends = tuple[int, Box, int, Box | None, tuple[int, ...]]
"""A stretch's key frame and box, its other end and any box there, and its frames marked not visible."""


@kernel
def _reach(doubt: Floats, survival: Floats) -> Floats:
    """For each frame, the doubt on it and before it that a pass from there would live to clear."""
    reached = doubt.copy()
    for t in range(1, len(doubt)):
        reached[t] += survival[t] * reached[t - 1]
    return reached


def _gain(stretch: Stretch, doubt: Floats) -> Floats:
    """The wrong frames that a click is expected to put right."""
    if not stretch.closed and np.isnan(stretch.told_doubt).all():
        # A lone pass is best checked from near its far end: the pass back tests every frame between.
        near_end = np.exp(-(((np.linspace(0, 1, len(doubt)) - 0.9) / 0.15) ** 2))
        return np.asarray(0.6 * doubt.sum() * near_end * stretch.clear)
    survival = np.exp(-FADE / len(doubt) - np.minimum(stretch.hazard, 0.1))
    reached = _reach(doubt, survival) + _reach(doubt[::-1].copy(), survival[::-1].copy())[::-1] - doubt
    # A click where the passes are already sure would mostly repeat them.
    return np.asarray(reached * stretch.clear * np.sqrt(doubt / doubt.max()))


def _stretches(keys: KeyFrames, count: int) -> list[_Ends]:
    shown = [(frame, box) for frame, box in sorted(keys.items()) if box is not None]
    ends: list[tuple[int, Box, int, Box | None]] = [(*a, *b) for a, b in pairwise(shown)]
    ends += [(*shown[0], 0, None), (*shown[-1], count - 1, None)]
    absent = sorted(frame for frame, box in keys.items() if box is None)
    stretches = []
    for a, box, b, other in ends:
        inside = absent[bisect_left(absent, min(a, b)) : bisect_right(absent, max(a, b))]
        if len(inside) < abs(b - a) - (other is not None):  # or every frame of it is a key frame
            stretches.append((a, box, b, other, tuple(inside)))
    return stretches


class TwoWayTracker:
    """Strategy `auto`. It keeps its passes, so a click costs two new ones, to the key frames beside it."""

    def __init__(self, frames: Frames, threads: int = 2) -> None:
        self._scene = Scene(frames)
        self._threads = threads
        self._passes: dict[_Start, Floats] = {}
        self._fused: dict[_Ends, Stretch] = {}

    def estimate(self, keys: KeyFrames) -> Estimate:
        count = self._scene.count
        path, doubt, gain = np.full((count, 4), np.nan), np.zeros(count), np.zeros(count)
        marked = np.isin(np.arange(count), list(keys))
        for frames, stretch in self.stretches(keys):
            path[frames] = stretch.path
            doubt[frames] = stretch.doubt * ~marked[frames]
            gain[frames] = _gain(stretch, doubt[frames])
        gain *= 1 - np.exp(
            -abs(np.arange(count) - nearest_key(keys, count)) / 2
        )  # little is new beside a key
        path = clip_to_picture(path, self._scene.width, self._scene.height)
        path[list(keys)], gain[marked] = [as_row(box) for box in keys.values()], -1
        return Estimate(path, doubt, gain)

    def stretches(self, keys: KeyFrames) -> list[tuple[Ints, Stretch]]:
        """Each stretch, with the frames that it covers, in the order of its rows."""
        wanted = _stretches(keys, self._scene.count)
        self._follow(wanted)
        self._fused = {ends: self._fused.get(ends) or self._fuse(ends) for ends in wanted}
        return [
            (a + np.sign(b - a) * np.arange(len(each.path)), each)
            for (a, _, b, *_), each in self._fused.items()
        ]

    def _follow(self, stretches: list[_Ends]) -> None:
        needed = {(a, box, a < b): b for a, box, b, _, _ in stretches}
        needed |= {(b, box, False): a for a, _, b, box, _ in stretches if box is not None}
        new = [
            start
            for start, last in needed.items()
            if len(self._passes.get(start, ())) <= abs(last - start[0])
        ]
        abandoned = threading.Event()
        with ThreadPoolExecutor(self._threads) as pool:
            try:
                rows = pool.map(
                    lambda start: follow(self._scene, start[0], start[1], needed[start], abandoned), new
                )
                self._passes |= zip(new, rows, strict=True)
            finally:  # so that Ctrl-C does not wait for a long pass
                abandoned.set()
        self._passes = {start: self._passes[start] for start in needed}

    def _fuse(self, ends: _Ends) -> Stretch:
        a, box, b, other, absent = ends
        length = abs(b - a) + 1
        forward = self._passes[a, box, a < b][:length]
        backward = None if other is None else self._passes[b, other, False][:length][::-1]
        picture = self._scene.width, self._scene.height
        return fuse(forward, backward, [abs(frame - a) for frame in absent], picture)


class EvenTracker(TwoWayTracker):
    """Strategy `even`: the same boxes, but it asks for the ends and then halves the longest stretch."""

    def estimate(self, keys: KeyFrames) -> Estimate:
        estimate = super().estimate(keys)
        distance = abs(np.arange(len(estimate.path)) - nearest_key(keys, len(estimate.path)))
        return replace(estimate, gain=np.where(distance > 0, distance, -1.0))
