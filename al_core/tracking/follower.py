"""Follows the object from one key frame, frame by frame, forward or backward."""

import math
from dataclasses import dataclass, replace

import numpy as np

from al_core.arrays import Bytes, Floats, kernel
from al_core.tracking.appearance import Appearance
from al_core.tracking.boxes import Box
from al_core.tracking.cells import CELL, MOVING, correlate, describe
from al_core.tracking.position_filter import WINDOW
from al_core.tracking.scene import Pose, Scene

MATCH, RIVAL, LIKENESS, SURPRISE, SCENERY, MISSING = range(4, 10)
"""The columns of a pass after its box:

- MATCH: the filter's score, as a share of its recent scores
- RIVAL: the second best peak, as a share of the best
- LIKENESS: the key frame's own filter on this box, as a share of its score on the key frame
- SURPRISE: the distance from the predicted position, in object sizes
- SCENERY: with a fixed camera, from 0 to 1, how sure it is that the box holds only background
- MISSING: for how many frames the object has not been found
"""

KEEP, LEARN, FIND = 0.4, 0.45, 0.55
"""The least match to continue a pass, to teach the model, and to be believed after a loss or a jump."""
SHAPE_GAINS = (1.0, 0.5, 1.0)
FAR = 0.4
"""What is left of a score far from the predicted position."""


@kernel
def _vertex(before: float, peak: float, after: float) -> float:
    curve = 2 * peak - before - after
    return 0.5 * (after - before) / curve if curve > 1e-9 else 0.0


@kernel
def _best_peak(scores: Floats, reach: float, far: float) -> tuple[float, float, float, float, float]:
    """The best local maximum once scores are discounted by their distance from the middle.

    Returns its offset to the right and down, its score, its discounted score, and that of the runner-up.
    """
    rows, columns = scores.shape
    best, second = (0.0, 0.0, 0.0, 0.0), 0.0
    for y in range(1, rows - 1):
        for x in range(1, columns - 1):
            score = float(scores[y, x])
            if score <= second or score < scores[y - 1 : y + 2, x - 1 : x + 2].max():
                continue
            left, right, above, below = scores[y, x - 1], scores[y, x + 1], scores[y - 1, x], scores[y + 1, x]
            dx, dy = _vertex(left, score, right), _vertex(above, score, below)
            score += 0.25 * (dx * (right - left) + dy * (below - above))
            dx, dy = dx + x - (columns - 1) / 2, dy + y - (rows - 1) / 2
            value = score * (far + (1 - far) * math.exp(-0.5 * (dx * dx + dy * dy) / reach**2))
            second = max(second, min(value, best[3]))
            if value > best[3]:
                best = (dx, dy, score, value)
    return best[0], best[1], best[2], best[3], second


@dataclass(slots=True)
class _Sighting:
    pose: Pose
    patch: Bytes
    right: float
    down: float
    score: float
    match: float
    rival: float
    likeness: float
    scenery: float


class Follower:
    def __init__(self, scene: Scene, key: int, box: Box) -> None:
        self._scene = scene
        self._pose = Pose.of(box)
        self._model = Appearance(scene, key, self._pose)
        self._size = math.sqrt(self._model.layout.wide * self._model.layout.high)
        self._usual = self._last_usual = 0.55 * self._model.key_score
        self._velocity = (0.0, 0.0)
        self._jitter = 4.0  # The mean squared error of the predicted position, in cells.
        self._steps = self._missing = 0

    def step(self, frame: int) -> tuple[float, ...]:
        self._steps += 1
        x = min(max(self._pose.x + self._velocity[0], 0), self._scene.width)
        y = min(max(self._pose.y + self._velocity[1], 0), self._scene.height)
        expected = replace(self._pose, x=x, y=y)
        seen = self._search(frame, expected)
        miss = math.hypot(
            (seen.pose.x - x) / expected.width * self._model.layout.wide,
            (seen.pose.y - y) / expected.height * self._model.layout.high,
        )
        close = miss < 3
        if seen.match > (KEEP if close and self._missing <= 2 else FIND):
            self._accept(frame, seen, miss)
        else:
            self._missing += 1
            self._pose = seen.pose if close and seen.match > KEEP / 2 else expected
            self._velocity = (0.85 * self._velocity[0], 0.85 * self._velocity[1])
            self._usual = max(0.99 * self._usual, 0.75 * self._last_usual)
        return (
            *self._pose.box(),
            seen.match,
            seen.rival,
            seen.likeness,
            miss / self._size,
            seen.scenery,
            self._missing,
        )

    def _search(self, frame: int, expected: Pose) -> _Sighting:
        """Looks near the expected position; failing that, more widely, and in time all over the picture."""
        reach = (0.2 * self._size + 2 * math.sqrt(self._jitter)) * math.sqrt(1 + self._missing / 4)
        far = FAR + 0.3 * min(self._missing / 30, 1)
        near = self._sight(frame, expected, WINDOW, reach, far)
        if near.match > FIND or (self._missing > 1 and self._missing % 3):
            return near
        if self._missing > 12 and self._missing % 2:
            wide = self._sight(frame, self._tile(self._missing // 6), 2 * WINDOW, 1e-3, far)
        else:
            wide = self._sight(frame, expected, 2 * WINDOW, reach, far)
        return wide if wide.match > FIND else near

    def _tile(self, turn: int) -> Pose:
        """The centre of one of the wide windows that cover the picture, each in its turn."""
        layout, pose, scene = self._model.layout, self._pose, self._scene
        across = math.ceil(scene.width / pose.width * layout.wide / (2 * WINDOW - layout.columns))
        down = math.ceil(scene.height / pose.height * layout.high / (2 * WINDOW - layout.rows))
        row, column = divmod(turn % (across * down), across)
        return replace(pose, x=(column + 0.5) / across * scene.width, y=(row + 0.5) / down * scene.height)

    def _sight(self, frame: int, centre: Pose, side: int, reach: float, far: float) -> _Sighting:
        model, layout = self._model, self._model.layout
        patch = layout.look(self._scene, frame, centre, side, side)
        cells = describe(patch, model.objectness)
        right, down, score, value, second = _best_peak(correlate(cells, model.template), reach, far)
        top, left = round(down + (side - layout.rows) / 2), round(right + (side - layout.columns) / 2)
        under = cells[top : top + layout.rows, left : left + layout.columns]
        likeness = float(np.vdot(under, model.key_template)) / model.key_score
        scenery = max(1 - 3 * float(under[1:-1, 1:-1, MOVING].mean()), 0) if patch.shape[2] == 4 else 0
        pose = layout.moved(centre, right, down)
        return _Sighting(
            pose, patch, right, down, score, value / self._usual, second / max(value, 1e-6), likeness, scenery
        )

    def _accept(self, frame: int, seen: _Sighting, miss: float) -> None:
        if not self._missing:
            across, down = self._velocity
            self._velocity = (
                (across + seen.pose.x - self._pose.x) / 2,
                (down + seen.pose.y - self._pose.y) / 2,
            )
        self._pose, self._missing = seen.pose, 0
        self._jitter += 0.1 * (min(miss**2, 25) - self._jitter)
        self._usual += max(0.03, 1 / (self._steps + 3)) * (seen.score - self._usual)
        self._last_usual = self._usual
        # Learning is the costly part, so a steady object is learned on every other frame.
        if seen.match > LEARN and (self._steps % 2 == 0 or self._steps == 1 or seen.match < 0.75):
            self._reshape(seen)
            self._model.learn(self._model.layout.look(self._scene, frame, self._pose))

    def _reshape(self, seen: _Sighting) -> None:
        shape, pose = self._model.shape, self._pose
        ladders = shape.ladders(seen.patch, seen.right * CELL, seen.down * CELL, self._model.objectness)
        change = shape.change(ladders) * SHAPE_GAINS
        shape.add(ladders, change)
        size, aspect, turn = change.tolist()
        pose.width = min(max(pose.width * math.exp(size + aspect), 3), 2 * self._scene.width)
        pose.height = min(max(pose.height * math.exp(size - aspect), 3), 2 * self._scene.height)
        pose.angle += turn - 0.02 * math.sin(pose.angle + turn)  # Most things return to upright.
