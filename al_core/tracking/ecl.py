"""Strategy `ecl`: the tracker of Vondrick and Ramanan (2011), which asks by maximum expected label change.

One linear SVM is trained on all the key frames, so every click changes, and costs, the whole track.
"""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.svm import LinearSVC

from al_core.arrays import Bools, Floats
from al_core.tracking import lattice
from al_core.tracking.appearance import Layout, objectness
from al_core.tracking.boxes import (
    RIGHT_OVERLAP,
    Box,
    Frames,
    KeyFrames,
    Path,
    as_row,
    clip_to_picture,
    nearest_key,
    runs,
    straight_lines,
)
from al_core.tracking.cells import correlate, describe
from al_core.tracking.estimate import Estimate
from al_core.tracking.passes import Pass
from al_core.tracking.scene import Pose, Scene

CAP = 1.0
"""alpha_1: no position costs more than this, so a path can pass behind something."""
STIFFNESS = 5.0
"""alpha_2, for moves that are measured in object sizes."""
TEMPERATURE = 0.5
"""sigma^2."""
SVM_COST = 0.02

_MOST_STATES = 2**23  # In one stretch; a long stretch gets a coarser grid.
_MOST_CELLS = 160 * 120  # In one frame; a tiny object is given its surroundings too.
_MOST_KEYS = 64  # To train on, evenly chosen.


class _Detector:
    """w . phi(b): HOG and colour under the box."""

    def __init__(self, scene: Scene, shown: dict[int, Box]) -> None:
        self._scene = scene
        poses = {
            frame: Pose.of(box) for frame, box in list(shown.items())[:: math.ceil(len(shown) / _MOST_KEYS)]
        }
        self._layout = layout = Layout(Pose.of(np.median(list(shown.values()), axis=0).tolist()))
        colours = [
            layout.colours(layout.look(scene, frame, self._padded(pose))) for frame, pose in poses.items()
        ]
        self._objectness = objectness(np.mean(colours, axis=0))
        self._weights, self._bias = np.zeros(0, np.float32), 0.0

        positives = [row for frame, pose in poses.items() for row in self._positives(frame, pose)]
        negatives: list[Floats] = []
        for _ in range(3):  # Windows spread over the key frames, then twice those that fool the SVM most.
            negatives += [row for frame, pose in poses.items() for row in self._negatives(frame, pose)]
            svm = LinearSVC(C=SVM_COST, class_weight={1: 4}, tol=0.01, random_state=0)
            svm.fit(np.array(positives + negatives), [1] * len(positives) + [0] * len(negatives))
            self._weights = svm.coef_.astype(np.float32).reshape(layout.rows, layout.columns, -1)
            self._bias = float(svm.intercept_[0])

    def scores(self, frame: int, pose: Pose, step: float, grid: tuple[int, int]) -> Floats:
        """For a box of the pose's size, centred on each point of a grid that is `step` pixels fine."""
        cells, across, down = self._whole_frame(frame, pose)
        warp = np.array([[step / across, 0, step / 2 / across], [0, step / down, step / 2 / down]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        scores = correlate(cells, self._weights) + self._bias
        return np.asarray(cv2.warpAffine(scores, warp, grid[::-1], None, flags, cv2.BORDER_REPLICATE), float)

    def _padded(self, pose: Pose) -> Pose:
        cells = (
            self._scene.width
            / pose.width
            * self._layout.wide
            * self._scene.height
            / pose.height
            * self._layout.high
        )
        grow = math.sqrt(max(cells / _MOST_CELLS, 1))
        return Pose(pose.x, pose.y, pose.width * grow, pose.height * grow)

    def _whole_frame(self, frame: int, pose: Pose) -> tuple[Floats, float, float]:
        """The cells at the pose's scale, and their size in pixels. Window 0, 0 centres on the corner."""
        scene, layout, pose = self._scene, self._layout, self._padded(pose)
        across, down = pose.width / layout.wide, pose.height / layout.high
        right, below = math.ceil(scene.width / across), math.ceil(scene.height / down)
        whole = Pose(right * across / 2, below * down / 2, pose.width, pose.height)
        patch = layout.look(scene, frame, whole, right + layout.columns, below + layout.rows)
        return describe(patch, self._objectness), across, down

    def _positives(self, frame: int, pose: Pose) -> list[Floats]:
        layout, pose = self._layout, self._padded(pose)
        nudged = [layout.moved(pose, right, down) for right in (-0.4, 0, 0.4) for down in (-0.4, 0, 0.4)]
        nudged += [Pose(pose.x, pose.y, pose.width * zoom, pose.height * zoom) for zoom in (0.9, 1.1)]
        windows = (layout.look(self._scene, frame, each) for each in nudged)
        return [layout.middle(describe(window, self._objectness)).ravel() for window in windows]

    def _negatives(self, frame: int, pose: Pose) -> list[Floats]:
        cells, across, down = self._whole_frame(frame, pose)
        windows = sliding_window_view(cells, (self._layout.rows, self._layout.columns, cells.shape[2]))[
            :, :, 0
        ]
        rows, columns = np.indices(windows.shape[:2])
        away = np.flatnonzero(
            np.hypot(
                (columns - pose.x / across) / self._layout.wide, (rows - pose.y / down) / self._layout.high
            )
            > 0.35
        )
        if len(self._weights):
            chosen = away[np.argsort(-correlate(cells, self._weights).flat[away])[:60]]
        else:
            chosen = away[np.linspace(0, len(away) - 1, 100).astype(int)]
        return [
            windows[row, column].ravel()
            for row, column in zip(rows.flat[chosen], columns.flat[chosen], strict=True)
        ]


class PosterTracker:
    def __init__(self, frames: Frames, threads: int = 2) -> None:
        self._scene = Scene(frames, mark_moving=False)
        self._threads = threads

    def passes(self, keys: KeyFrames) -> list[Pass]:
        return []

    def estimate(self, keys: KeyFrames, others: Sequence[Estimate] = (), wait: bool = True) -> Estimate:
        """As in the poster, the object is followed alone, and to the end."""
        count = self._scene.count
        shown = {frame: box for frame, box in sorted(keys.items()) if box is not None}
        detector, path = _Detector(self._scene, shown), straight_lines(shown, count)
        doubt, gain, unseen = np.zeros(count), np.zeros(count), np.zeros(count, bool)
        # A key frame fixes the path, so the stretches between them are separate problems.
        for first, last in pairwise(sorted({0, *shown, count - 1})):
            frames = slice(first, last + 1)
            path[frames], doubt[frames], gain[frames], unseen[frames] = self._solve(
                detector, shown, first, path[frames]
            )
            path[last] = shown.get(last, path[last])

        # The poster has no hidden state. Here, a frame marked not visible hides the frames around it for
        # as long as they are nearer to it than to another key frame and the SVM finds nothing.
        absent = [frame for frame in keys if frame not in shown]
        unseen[absent] = True
        for start, end in runs(unseen & np.isin(nearest_key(keys, count), absent)):
            if any(start <= frame < end for frame in absent):
                path[start:end], doubt[start:end], gain[start:end] = np.nan, 0, 0
        path = clip_to_picture(path, self._scene.width, self._scene.height)
        path[list(keys)], doubt[list(keys)], gain[list(keys)] = [as_row(box) for box in keys.values()], 0, -1
        return Estimate(path, doubt, gain)

    def _solve(
        self, detector: _Detector, shown: dict[int, Box], first: int, lines: Path
    ) -> tuple[Path, Floats, Floats, Bools]:
        """The stretch's boxes, with the sizes of `lines`; their doubt, gain and lack of evidence."""
        scene, sizes = self._scene, lines[:, 2:]
        size = float(np.sqrt(sizes.prod(axis=1)).mean())
        step = max(
            size / 10, math.sqrt(scene.width * scene.height / min(_MOST_STATES / len(lines), _MOST_CELLS))
        )
        grid = math.ceil(scene.height / step), math.ceil(scene.width / step)

        def cost(index: int) -> Floats:
            """U_t(b) = min(-w . phi_t(b), alpha_1)."""
            pose = Pose.of(lines[index].tolist())
            if first + index not in shown:
                return np.minimum(-detector.scores(first + index, pose, step, grid), CAP)
            pinned = np.full(grid, lattice.FORBIDDEN)
            pinned[tuple(np.clip([int(pose.y // step), int(pose.x // step)], 0, np.subtract(grid, 1)))] = 0
            return pinned

        unary = np.empty((len(lines), *grid))
        with ThreadPoolExecutor(self._threads) as pool:
            for index, costs in enumerate(pool.map(cost, range(len(lines)))):
                unary[index] = costs
        solved = lattice.solve(
            unary, sizes / step, STIFFNESS * (step / size) ** 2, TEMPERATURE, RIGHT_OVERLAP
        )
        corners = (solved.best[:, ::-1] + 0.5) * step - sizes / 2
        unseen = unary[np.arange(len(lines)), *solved.best.T] > 0
        return np.column_stack([corners, sizes]), solved.doubt, solved.expected_change, unseen
