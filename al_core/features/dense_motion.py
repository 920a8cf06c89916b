"""The motion stream: dense flow in the focus crop, summed up as one vector per step.

Each patch of the crop is described by histograms of its flow, of the gradients of that flow (motion
boundaries) and of its edges. Fixed random filters take the place of a vocabulary. They are as
accurate as VLAD on the same patches, and since nothing is fitted, a video's vectors never change as
the pool grows.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import cv2
import numba
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from al_core.features.focus import SAMPLES_PER_STEP, Frame, camera_motion
from al_core.features.step_values import MOTION_CHANNELS

_CROP, _FIELD, _CELL, _BINS, _PATCH = 96, 48, 8, 8, 3
_CELLS = _FIELD // _CELL
_FILTERS, _DIRECTED = MOTION_CHANNELS[0], MOTION_CHANNELS[-1]

# Half of a typical patch's total in each channel: much fainter patches are noise and stay faint.
_FAINT = np.array([400, 125, 140, 17_500], np.float32)
_THRESHOLD = 1.0


@numba.njit(cache=True, nogil=True, fastmath=True)  # type: ignore[untyped-decorator]
def _add_to_cells(
    length: NDArray[np.float32], angle: NDArray[np.float32], cells: NDArray[np.float32]
) -> None:
    for y in range(_FIELD):
        for x in range(_FIELD):
            position = angle[y, x] * (_BINS / (2 * np.pi))
            lower = int(position)
            upper_part = length[y, x] * (position - lower)
            cells[y // _CELL, x // _CELL, lower % _BINS] += length[y, x] - upper_part
            cells[y // _CELL, x // _CELL, (lower + 1) % _BINS] += upper_part


def _add_gradients(image: cv2.typing.MatLike, cells: NDArray[np.float32]) -> None:
    across, down = cv2.Sobel(image, cv2.CV_32F, 1, 0, ksize=1), cv2.Sobel(image, cv2.CV_32F, 0, 1, ksize=1)
    _add_to_cells(*cv2.cartToPolar(across, down), cells)


def _cell_histograms(
    frames: Sequence[Frame], crops: Sequence[tuple[slice, slice]], rough: bool
) -> NDArray[np.float32]:
    """(steps, channel, half of the step, row, column, direction)."""
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    flow.setFinestScale(1)
    flow.setPatchSize(6)
    flow.setPatchStride(3)
    flow.setVariationalRefinementIterations(2)
    flow.setGradientDescentIterations(12)
    ys, xs = np.mgrid[:_FIELD, :_FIELD]
    grid = np.stack([xs, ys, np.ones_like(xs)], axis=-1).astype(np.float32)

    def shrunk(image: cv2.typing.MatLike, side: int) -> cv2.typing.MatLike:
        method = cv2.INTER_AREA if image.shape[1] > 1.45 * side else cv2.INTER_LINEAR
        return cv2.resize(image, (side, side), interpolation=method)

    cells = np.zeros((len(crops), 4, 2, _CELLS, _CELLS, _BINS), np.float32)
    for step, crop in enumerate(crops):
        # A short last step looks back, so that the end of a video does not seem to stand still.
        first = max(0, min(step * SAMPLES_PER_STEP, len(frames) - SAMPLES_PER_STEP - 1))
        pictures = frames[first : first + SAMPLES_PER_STEP + 1]
        if rough:
            pictures = pictures[(len(pictures) - 1) // 2 :][:2]
        greys = [shrunk(cv2.cvtColor(picture[crop], cv2.COLOR_RGB2GRAY), _CROP) for picture in pictures]
        for pair, (before, after) in enumerate(
            pairwise(greys if len(greys) > 1 else greys * (2 if rough else 3))
        ):
            half = cells[step, :, pair // 2]
            field = np.asarray(shrunk(flow.calc(before, after, None), _FIELD), np.float32)  # type: ignore[call-overload]
            field -= grid @ (camera_motion(field, 5, 0.3) - np.eye(2, 3)).T.astype(np.float32)
            across, down = cv2.split(field)
            _add_to_cells(*cv2.cartToPolar(across, down), half[0])
            _add_gradients(across, half[1])
            _add_gradients(down, half[2])
            if rough or pair % 2:
                _add_gradients(shrunk(before, _FIELD), half[3])
    if rough:
        cells[:, :3] *= 2
        cells[:, :, 1] = cells[:, :, 0]
    return cells


@cache
def _filters() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each channel's filters, and each filter's bias for every patch, which depends on its height."""
    # Stored vectors depend on these numbers, and only the legacy generator promises never to change.
    random = np.random.RandomState(0)
    weights = random.standard_normal((4, 2 * _BINS * _PATCH**2, _FILTERS))
    side = _CELLS - _PATCH + 1
    heights = np.repeat(np.linspace(-0.4, 0.4, side), side)[:, None]
    biases = heights * random.standard_normal((4, 1, _FILTERS)) - _THRESHOLD
    return (weights - weights.mean(axis=1, keepdims=True)).astype(np.float32), biases.astype(np.float32)


def _responses(cells: NDArray[np.float32], channel: int) -> NDArray[np.float32]:
    weights, biases = _filters()
    patches = sliding_window_view(cells, (_PATCH, _PATCH), axis=(2, 3)).transpose(0, 2, 3, 1, 4, 5, 6)
    flat = patches.reshape(-1, weights.shape[1])
    flat = np.sqrt(np.maximum(flat, 0) / (flat.sum(axis=1, keepdims=True) + _FAINT[channel]))
    filtered = (flat @ weights[channel]).reshape(len(cells), -1, _FILTERS) + biases[channel]
    return np.asarray(np.maximum(filtered, 0).mean(axis=1), np.float32)


def describe_motion(
    frames: Sequence[Frame], crops: Sequence[tuple[slice, slice]], rough: bool
) -> NDArray[np.float32]:
    """(steps, sum(MOTION_CHANNELS)). A frame past the last step, if given, completes that step's flow.

    If it is `rough`, one flow field stands for each step's four.
    """
    cells = _cell_histograms(frames, crops, rough)
    directions = np.arange(_BINS)
    parts, directed = [], []
    for channel in range(4):
        # A mirror negates horizontal flow too, so its gradient turns the other way.
        turned = (-directions if channel == 1 else _BINS // 2 - directions) % _BINS
        plain = _responses(cells[:, channel], channel)
        mirrored = _responses(cells[:, channel, :, :, ::-1][..., turned], channel)
        parts.append(np.sqrt(plain + mirrored))
        if channel == 0:
            directed.append((np.sqrt(plain) - np.sqrt(mirrored))[:, :_DIRECTED])
    return np.hstack(parts + directed)
