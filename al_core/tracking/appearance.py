"""What one object looks like, learned from a key frame and kept up to date along a pass."""

import math

import numpy as np

from al_core.arrays import Bytes, Floats
from al_core.tracking.cells import CELL, CHANNELS, MOVING, OBJECTNESS, colour_counts, correlate, describe
from al_core.tracking.position_filter import WINDOW, PositionFilter
from al_core.tracking.scene import Pose, Scene
from al_core.tracking.shape_filter import ShapeFilter

AREA = 72
"""About how many cells the object covers, whatever its size in pixels."""
RATE = 0.02
KEY_SHARE = 0.25
"""The share of the position filter's samples that stays the key frame's, against drift."""
COLOUR_RATE = 0.04
COLOUR_VOTE = 0.2
"""The weight of the plain colour match, which still works when the object deforms."""
MIRROR = 0.15
"""The weight of the key frame's mirror image among the first samples."""


class Layout:
    """How an object maps to cells: a template of `rows` x `columns`, one cell larger than the object."""

    def __init__(self, pose: Pose) -> None:
        stretch = min(max((pose.width / pose.height) ** 0.42, 0.55), 1 / 0.55)
        self.columns = 2 * round((math.sqrt(AREA) * stretch + 1) / 2)
        self.rows = 2 * round((math.sqrt(AREA) / stretch + 1) / 2)
        self.wide, self.high = self.columns - 1, self.rows - 1
        cells = abs(np.arange(WINDOW * CELL) + 0.5 - WINDOW * CELL / 2) / CELL
        u, v = np.meshgrid(cells / (self.wide / 2), cells / (self.high / 2))
        inner = np.maximum(1 - (u * u + v * v) / 1.2, 0)
        around = (np.maximum(u, v) > 1.1) & (u < 1 + 14 / self.wide) & (v < 1 + 14 / self.high)
        self._colour_weights = (inner / inner.sum() - around / around.sum()).astype(np.float32)

    def look(self, scene: Scene, frame: int, pose: Pose, columns: int = WINDOW, rows: int = WINDOW) -> Bytes:
        """A patch of this many cells, centred on the pose."""
        width, height = pose.width / self.wide * columns, pose.height / self.high * rows
        return scene.look(frame, Pose(pose.x, pose.y, width, height, pose.angle), columns * CELL, rows * CELL)

    def moved(self, pose: Pose, right: float, down: float) -> Pose:
        """The pose after a move by this many cells along its own axes."""
        u, v = right * pose.width / self.wide, down * pose.height / self.high
        cos, sin = math.cos(pose.angle), math.sin(pose.angle)
        return Pose(
            pose.x + cos * u - sin * v, pose.y + sin * u + cos * v, pose.width, pose.height, pose.angle
        )

    def colours(self, window: Bytes) -> Floats:
        """The colour histograms of the object in the middle of a window, and of what surrounds it."""
        return colour_counts(window, self._colour_weights)

    def middle(self, cells: Floats) -> Floats:
        """The cells of a window that lie under the template."""
        top, left = (WINDOW - self.rows) // 2, (WINDOW - self.columns) // 2
        return cells[top : top + self.rows, left : left + self.columns]

    def backdrop(self, cells: Floats) -> Floats:
        """Extra ridge for the template's cells that stand still or have the colours of the surroundings."""
        moving, colour = self.middle(cells)[..., MOVING], self.middle(cells)[..., OBJECTNESS]
        most = float(moving.max())
        still = min(most, 1) * np.maximum(1 - moving / (0.6 * most + 1e-3), 0) ** 2
        ridge = np.repeat((30 * still + 20 * np.maximum(0.15 - colour, 0))[..., None], CHANNELS, axis=2)
        ridge[..., [MOVING, OBJECTNESS]] = 0
        return ridge


def objectness(colours: Floats) -> Floats:
    """For each colour, from -0.5 if only the surroundings have it to 0.5 if only the object does."""
    return np.asarray(0.5 * (colours[0] - colours[1]) / (colours[0] + colours[1] + 1e-4))


class Appearance:
    def __init__(self, scene: Scene, frame: int, pose: Pose) -> None:
        self.layout = layout = Layout(pose)
        window = layout.look(scene, frame, pose)
        self._colours = self._key_colours = layout.colours(window)
        self.objectness = objectness(self._colours)
        self.shape = ShapeFilter(window, layout.wide * CELL, layout.high * CELL, self.objectness)

        self._key = describe(window, self.objectness)
        self._filter = PositionFilter(layout.rows, layout.columns)
        self._filter.add(self._key, 1.0)
        self._filter.add(describe(np.ascontiguousarray(window[:, ::-1]), self.objectness), MIRROR)
        self._backdrop = layout.backdrop(self._key)
        self._filter.fit(12, self._backdrop)
        self._updates = 0

        bell = np.outer(np.hanning(layout.rows + 2)[1:-1], np.hanning(layout.columns + 2)[1:-1])
        self._colour_vote = np.zeros_like(self._filter.template)
        self._colour_vote[..., OBJECTNESS] = COLOUR_VOTE * bell / bell.sum()
        self.template = self.key_template = self._filter.template + self._colour_vote
        self.key_score = max(float(correlate(self._key, self.template).max()), 0.05)

    def learn(self, window: Bytes) -> None:
        """Adds a window that is centred on the object."""
        self._updates += 1
        colours = 0.85 * self.layout.colours(window) + 0.15 * self._key_colours
        self._colours = self._colours + COLOUR_RATE * (colours - self._colours)
        self.objectness = objectness(self._colours)
        cells = describe(window, self.objectness)
        self._backdrop += 0.1 * (self.layout.backdrop(cells) - self._backdrop)
        self._filter.add(cells, max(RATE, 1 / (self._updates + 5)))
        if self._updates % 8 == 0:
            self._filter.add(self._key, 8 * RATE * KEY_SHARE)
        self._filter.fit(2, self._backdrop)
        self.template = self._filter.template + self._colour_vote
