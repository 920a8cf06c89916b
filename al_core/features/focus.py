"""Where the action is: the part of each step's frames that moves against the camera.

People are often small in the frame. Both learned streams look at this crop instead of the whole
picture, which costs nothing and is more accurate on every set that was measured.
"""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from al_core.features.step_values import GRID

Frame = NDArray[np.uint8]  # (height, width, 3), RGB

SAMPLES_PER_STEP = 4
_PIXELS = 19_200  # motion is located at this scale
_NOISE, _CAP = 6, 30  # grey levels of change that count as none, and as all
_STILL = 2000.0  # a step with less energy than this borrows its neighbours' focus
_TAILS = (0.04, 0.96)
_MARGIN = 1.3
_SMALLEST = 0.5  # of the frame's shorter side


@lru_cache(maxsize=16)
def _lattice(height: int, width: int, spacing: int) -> NDArray[np.float32]:
    ys, xs = np.mgrid[spacing // 2 : height : spacing, spacing // 2 : width : spacing]
    return np.stack([xs, ys], axis=-1).reshape(-1, 2).astype(np.float32)


def camera_motion(flow: NDArray[np.float32], spacing: int, tolerance: float) -> NDArray[np.float64]:
    """The similarity transform (2, 3) that most of a flow field agrees with."""
    points, first = _lattice(*flow.shape[:2], spacing), spacing // 2
    moved = points + flow[first::spacing, first::spacing].reshape(-1, 2)
    found, _ = cv2.estimateAffinePartial2D(points, moved, ransacReprojThreshold=tolerance, maxIters=60)
    return np.eye(2, 3) if found is None else np.asarray(found, np.float64)


def locate_motion(frames: Sequence[Frame]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """For each step: (left, top, right, bottom) of what moves, as shares of the frame; and its `PLACES`."""
    height, width = frames[0].shape[:2]
    scale = (_PIXELS / (height * width)) ** 0.5
    size = max(32, round(width * scale)), max(32, round(height * scale))
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    # The default scales are too coarse for a very wide or very tall frame.
    flow.setFinestScale(2 if min(size) >= 64 else 0)

    def small(index: int) -> cv2.typing.MatLike:
        grey = cv2.cvtColor(frames[index], cv2.COLOR_RGB2GRAY)
        return cv2.GaussianBlur(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), (3, 3), 0)

    grid = np.dstack([*np.meshgrid(np.arange(size[0]), np.arange(size[1])), np.ones(size[::-1])]).astype(
        np.float32
    )
    columns, rows, places = [], [], []
    for start in range(0, len(frames), SAMPLES_PER_STEP):
        last = min(start + SAMPLES_PER_STEP, len(frames)) - 1
        before, after = small(max(0, last - SAMPLES_PER_STEP + 1)), small(last)
        field = np.asarray(flow.calc(before, after, None), np.float32)  # type: ignore[call-overload]
        camera = camera_motion(field, 10, 0.7)
        steadied = cv2.warpAffine(
            after,
            camera,
            size,
            dst=before.copy(),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_TRANSPARENT,
        )
        # Captions stay put while the camera pans, so a pixel must change in both views.
        change = np.minimum(cv2.absdiff(before, after), cv2.absdiff(before, steadied)).astype(np.float32)
        energy = cv2.blur(np.clip(change - _NOISE, 0, _CAP), (5, 5)) ** 2
        energy = energy / (energy.sum() + _STILL)
        places.append(_places(energy, field - cv2.transform(grid, camera - np.eye(2, 3))))
        columns.append(energy.sum(axis=0))
        rows.append(energy.sum(axis=1))
    across, down = _bulk(np.array(columns)), _bulk(np.array(rows))
    extents = np.stack([across[:, 0], down[:, 0], across[:, 1], down[:, 1]], axis=1)
    return extents.astype(np.float32), np.array(places, np.float32)


def _places(energy: cv2.typing.MatLike, field: cv2.typing.MatLike) -> NDArray[np.float32]:
    def cells(image: cv2.typing.MatLike) -> cv2.typing.MatLike:
        return cv2.resize(image, (GRID, GRID), interpolation=cv2.INTER_AREA)

    amount = cells(energy)[..., None]
    flow = cells(field * energy[..., None]) / (amount + 1e-12)
    heading = flow / (np.linalg.norm(flow, axis=2, keepdims=True) + 1)
    parts = np.dstack([np.ones_like(amount), heading.clip(0), (-heading).clip(0)])
    # Rounded, the stream packs to a fraction of its size.
    return np.asarray((parts * np.sqrt(amount * energy.size)).ravel() * 16, np.float32).round()


def _bulk(profiles: NDArray[np.float32]) -> NDArray[np.float64]:
    """Where each step's energy, smoothed over time, begins and ends along one axis."""
    near = gaussian_filter1d(profiles, 0.7, axis=0, mode="nearest")
    far = gaussian_filter1d(profiles, 4, axis=0, mode="nearest")
    total = np.cumsum(near + 0.03 * far + 1e-7, axis=1)
    share = total / total[:, -1:]
    return np.stack([(share < tail).mean(axis=1) for tail in _TAILS], axis=1)


def crops(extents: NDArray[np.float32], height: int, width: int) -> list[tuple[slice, slice]]:
    """The rows and columns to look at in each step: a square about the motion, cut to the frame."""
    corners = extents * np.array([width, height, width, height])
    sides = _MARGIN * (corners[:, 2:] - corners[:, :2]).max(axis=1)
    sides = gaussian_filter1d(np.maximum(sides, _SMALLEST * min(height, width)), 2, mode="nearest")

    def cut(centre: float, side: float, limit: int) -> slice:
        length = int(np.clip(side, 1, limit))
        first = int(np.clip(centre - length / 2, 0, limit - length))
        return slice(first, first + length)

    centres = (corners[:, :2] + corners[:, 2:]) / 2
    return [(cut(y, s, height), cut(x, s, width)) for (x, y), s in zip(centres, sides, strict=True)]
