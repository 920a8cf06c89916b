"""The default tracker: a pass from each side of every stretch between visible key frames, fused."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from al_core.arrays import Floats, Ints
from al_core.tracking.boxes import Box, Frames, KeyFrames, Path, as_path, clip_to_picture, nearest_key
from al_core.tracking.click_gain import blind_gain, gain
from al_core.tracking.estimate import Estimate
from al_core.tracking.follower import MISSING
from al_core.tracking.fusion import Stretch, fuse
from al_core.tracking.neighbours import taken
from al_core.tracking.passes import Pass, run
from al_core.tracking.scene import Scene

LONG_STRETCH = 300
"""A longer stretch is likely to need a click, so one is asked for even before it has been followed."""
UNFOLLOWED_DOUBT = 0.3
UNCHECKED_DOUBT = 0.05
"""The least doubt far from a track's only key frame, as nothing has checked the pass from it."""
SHARED_DOUBT = 0.3
"""Of a box that both this track and another are sure of."""

_Start = tuple[int, Box, bool]
"""A pass's key frame, its box, and whether it runs forward."""


class _Ends(NamedTuple):
    """A stretch from a visible key frame to the next, or towards an end of the track."""

    key: int
    box: Box
    far: int
    far_box: Box | None
    absent: tuple[int, ...]
    """How far from `key` its frames marked not visible lie."""

    @property
    def frames(self) -> Ints:
        step = 1 if self.far > self.key else -1
        return np.arange(self.key, self.far + step, step)

    @property
    def starts(self) -> dict[_Start, int]:
        """Its passes, each with its last frame."""
        back = {} if self.far_box is None else {(self.far, self.far_box, False): self.key}
        return {(self.key, self.box, self.key < self.far): self.far, **back}


def _stretches(keys: KeyFrames, count: int) -> list[_Ends]:
    shown = [(frame, box) for frame, box in sorted(keys.items()) if box is not None]
    ends: list[tuple[int, Box, int, Box | None]] = [(*a, *b) for a, b in pairwise(shown) if b[0] > a[0] + 1]
    for (key, box), far, inward in ((shown[0], 0, 1), (shown[-1], count - 1, -1)):
        # No pass need run through the frames after the object has gone.
        while abs(far - key) > 2 and all(far + step * inward in keys for step in range(3)):
            far += inward
        ends.append((key, box, far, None))
    absent = sorted(frame for frame, box in keys.items() if box is None)
    stretches = []
    for a, box, b, other in ends:
        inside = absent[bisect_left(absent, min(a, b)) : bisect_right(absent, max(a, b))]
        if len(inside) < abs(b - a) - (other is not None):  # or every frame of it is a key frame
            stretches.append(_Ends(a, box, b, other, tuple(sorted(abs(frame - a) for frame in inside))))
    return stretches


class TwoWayTracker:
    """Strategy `auto`. It keeps its passes, so a click costs two new ones, to the key frames beside it."""

    def __init__(self, frames: Frames, threads: int = 2) -> None:
        self._scene = Scene(frames)
        self._threads = threads
        self._passes: dict[_Start, Pass] = {}
        self._fused: dict[_Ends, dict[bytes, Stretch]] = {}

    def passes(self, keys: KeyFrames) -> list[Pass]:
        self._plan(keys)
        return [each for each in self._passes.values() if each.left]

    def estimate(self, keys: KeyFrames, others: Sequence[Estimate] = (), wait: bool = True) -> Estimate:
        count, stretches = self._scene.count, self._plan(keys)
        if wait:
            run(((0, each) for each in self._passes.values()), self._threads)
        path, doubt, worth = np.full((count, 4), np.nan), np.zeros(count), np.zeros(count)
        free, pending = np.isin(np.arange(count), list(keys), invert=True), 0
        for ends in stretches:
            frames = ends.frames
            if any(self._passes[start].left for start in ends.starts):
                pending += len(frames)
                path[frames] = self._guess(ends)
                doubt[frames] = UNFOLLOWED_DOUBT * (len(frames) > LONG_STRETCH) * free[frames]
                worth[frames] = blind_gain(doubt[frames], closed=ends.far_box is not None)
                if (
                    ends.far_box is None and ends.absent
                ):  # the object may have gone, which only passes can tell
                    doubt[frames] = worth[frames] = 0
                continue
            stretch = self._fuse(ends, others)
            path[frames] = stretch.path
            least = SHARED_DOUBT * taken(stretch.path, others, frames)
            if len(keys) == 1:
                least += UNCHECKED_DOUBT * (np.arange(len(frames)) > 10)
            doubt[frames] = np.maximum(stretch.doubt, least) * free[frames]
            worth[frames] = gain(stretch, doubt[frames])
        worth *= 1 - np.exp(-abs(np.arange(count) - nearest_key(keys, count)) / 2)  # little is new by a key
        path = clip_to_picture(path, self._scene.width, self._scene.height)
        path[list(keys)], worth[~free] = as_path(keys.values()), -1
        return Estimate(path, doubt, worth, pending)

    def stretches(self, keys: KeyFrames) -> list[tuple[Ints, Stretch]]:
        """Each stretch of key frames that have been followed, with its frames in the order of its rows."""
        return [(ends.frames, self._fuse(ends, ())) for ends in self._plan(keys)]

    def _plan(self, keys: KeyFrames) -> list[_Ends]:
        """Keeps what these key frames still need, and sets up the passes that they lack."""
        stretches, old = _stretches(keys, self._scene.count), self._passes
        self._passes = {}
        for ends in stretches:
            for start, last in ends.starts.items():
                usable = start in old and old[start].end_at(last)
                self._passes[start] = old.pop(start) if usable else Pass(self._scene, *start[:2], last)
        for unneeded in old.values():
            unneeded.cancel()
        self._fused = {ends: self._fused.get(ends, {}) for ends in stretches}
        return stretches

    def _rows(self, ends: _Ends) -> list[Floats]:
        return [self._passes[start].rows[: abs(ends.far - ends.key) + 1] for start in ends.starts]

    def _fuse(self, ends: _Ends, others: Sequence[Estimate]) -> Stretch:
        forward, *back = self._rows(ends)
        backward = back[0][::-1] if back else None
        both = forward, forward if backward is None else backward
        trespass = np.stack([taken(rows[:, :4], others, ends.frames) for rows in both])
        known, name = self._fused[ends], trespass.tobytes() if trespass.any() else b""
        if name not in known:
            for stale in known.keys() - {b""}:  # the track's own opinion is always needed again
                del known[stale]
            picture = self._scene.width, self._scene.height
            known[name] = fuse(forward, backward, list(ends.absent), trespass, picture)
        return known[name]

    def _guess(self, ends: _Ends) -> Path:
        """The boxes that the passes have found so far, and a straight line between them."""
        steps = np.arange(len(ends.frames))
        path = np.full((len(steps), 4), np.nan)
        for rows, order in zip(self._rows(ends), (steps, steps[::-1]), strict=False):
            path[order[: len(rows)]] = np.where(rows[:, [MISSING]] == 0, rows[:, :4], np.nan)
        path[0], known = ends.box, steps[~np.isnan(path[:, 0]) | (steps == 0)]
        return np.column_stack([np.interp(steps, known, column[known]) for column in path.T])


class EvenTracker(TwoWayTracker):
    """Strategy `even`: the same boxes, but it asks for the ends and then halves the longest stretch."""

    def estimate(self, keys: KeyFrames, others: Sequence[Estimate] = (), wait: bool = True) -> Estimate:
        estimate = super().estimate(keys, others, wait)
        distance = abs(np.arange(len(estimate.path)) - nearest_key(keys, len(estimate.path)))
        return replace(estimate, gain=np.where(distance > 0, distance, -1.0))
