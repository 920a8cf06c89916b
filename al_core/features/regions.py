"""The region streams: each thing that moves is cut out at the video's own resolution and described."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from al_core.arrays import Bytes, Floats
from al_core.boxes import around, middles, sizes
from al_core.features.focus import SAMPLES_PER_STEP, Frame, camera_motion
from al_core.features.movers import find_groups, find_movers
from al_core.features.region_histograms import SIDE, cut_out, histograms, mean_changes
from al_core.features.region_values import (
    CAMERA,
    GROUPS,
    REGION_BOXES,
    REGION_CHANGE,
    REGION_CHANNELS,
    REGION_MOTION,
    SLOTS,
)

_CHANGE_PIXELS, _FLOW_PIXELS, _CELLS = 320 * 240, 160 * 120, 80 * 60
_NOISE, _MOST_NOISE, _CAP = 6, 14, 20  # grey levels of change that count as none, and as all
_FEWEST_CHANGED = 4  # pixels
_GAP = 3  # pictures between a pair: 0.2 s, a whole number of frames at 5, 10, 15, 25 and 30 a second
_PAN = 0.3  # pixels of flow that count as none
_FOLLOWING = 0.2  # of the picture
_CONTEXT = 1.6  # a mover's view is this much larger than itself
_SMALLEST_VIEW = 24  # pixels


@dataclass(frozen=True)
class _Motion:
    """What changes between a pair of pictures, apart from the camera."""

    change: Bytes
    """For each pixel, up to _CAP."""
    energy: Floats
    """For each cell, from 0 to 1."""
    speeds: Floats
    """For each cell, weighted by its change."""
    camera: Floats | None
    """(2, 3): how far the camera moves a point (x, y, 1), all in shares of the picture."""


def describe_regions(frames: Sequence[Frame]) -> dict[str, NDArray[np.float32]]:
    """The streams of `region_values` but appearance, for a few seconds of pictures at 15 a second."""
    steps, last = -(-len(frames) // SAMPLES_PER_STEP), len(frames) - 1
    height, width = frames[0].shape[:2]
    size = _size(width, height, min(_CHANGE_PIXELS, width * height))

    @cache
    def grey(at: int) -> Bytes:
        return np.asarray(cv2.cvtColor(frames[at], cv2.COLOR_RGB2GRAY), np.uint8)

    @cache
    def small(at: int) -> Bytes:
        halved = cv2.pyrDown(grey(at)) if width > 2 * size[0] else grey(at)
        return np.asarray(
            cv2.blur(cv2.resize(halved, size, interpolation=cv2.INTER_LINEAR), (2, 2)), np.uint8
        )

    firsts = [max(min(step * SAMPLES_PER_STEP, last - _GAP), 0) for step in range(steps)]
    pairs = [(first, min(first + _GAP, last)) for first in firsts]
    coarse, fine = _flow(6, 3), _flow(8, 2)
    # A change that falls just between two steps belongs to the later one.
    motions = [
        _motion([small(at) for at in range(first, end + 1)], coarse)
        or _motion([small(max(first - 1, 0)), small(first)], coarse)
        for first, end in pairs
    ]
    boxes = np.zeros((steps, SLOTS, 4), np.float32)
    described = np.zeros((steps, SLOTS, sum(REGION_CHANNELS)), np.float32)
    changes = np.zeros((steps, SLOTS, SAMPLES_PER_STEP), np.float32)
    grid = _size(*size, _CELLS)
    still = np.zeros(grid[::-1], np.float32)
    energies = np.sqrt([motion.energy if motion else still for motion in motions])
    lasting = gaussian_filter1d(energies, 1.0, axis=0, mode="nearest")
    for step, (motion, (before, after)) in enumerate(zip(motions, pairs, strict=True)):
        if motion is None:
            continue
        groups, movers = find_groups(lasting[step]), find_movers(motion.speeds)
        slots = np.r_[: len(groups), GROUPS : GROUPS + len(movers)]
        if not len(slots):
            continue
        found = np.concatenate([groups, movers]) / np.tile(grid, 2)
        boxes[step, slots] = found.clip(0, 1)
        extents = sizes(found) * np.where(slots < GROUPS, 1, _CONTEXT)[:, None]
        views = around(middles(found), np.maximum(extents, _SMALLEST_VIEW / np.array([width, height])))
        described[step, slots] = _describe(grey(before), grey(after), views, motion, fine)
        for sample in range(SAMPLES_PER_STEP):
            at = min(step * SAMPLES_PER_STEP + sample, last)
            changes[step, slots, sample] = mean_changes(
                small(max(at - 1, 0)), small(at), boxes[step, slots], _NOISE
            )
    moving = np.array([motion is not None and motion.camera is not None for motion in motions], np.float32)
    streams = {REGION_BOXES: boxes, REGION_MOTION: described, REGION_CHANGE: changes, CAMERA: moving}
    return {name: values.reshape(steps, -1) for name, values in streams.items()}


def _size(width: int, height: int, pixels: int) -> tuple[int, int]:
    scale = (pixels / (width * height)) ** 0.5
    return max(round(width * scale), SIDE), max(round(height * scale), SIDE)


def _flow(patch: int, coarsest: int) -> cv2.DISOpticalFlow:
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    flow.setFinestScale(0)
    flow.setCoarsestScale(coarsest)
    flow.setPatchSize(patch)
    flow.setPatchStride(4)
    flow.setVariationalRefinementIterations(0)
    flow.setGradientDescentIterations(6)
    return flow


def _motion(pictures: Sequence[Bytes], flow: cv2.DISOpticalFlow) -> _Motion | None:
    """None if nothing moves. What comes and goes between the first picture and the last counts too."""
    before, after = pictures[0], pictures[-1]
    change = reduce(np.maximum, (cv2.absdiff(before, picture) for picture in pictures[1:] or pictures))
    noise = min(max(_NOISE, 5 * int(np.median(change[::8, ::8]))), _MOST_NOISE)
    if np.count_nonzero(change > noise + 2) < _FEWEST_CHANGED:
        return None
    height, width = before.shape
    size, grid = _size(width, height, _FLOW_PIXELS), _size(width, height, _CELLS)
    pair = [cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR) for picture in (before, after)]
    field = np.asarray(flow.calc(pair[0], pair[1], None), np.float32)  # type: ignore[call-overload]
    camera = None
    if (moved := _camera(field)) is not None:
        camera = (moved - np.eye(2, 3)) * [*size, 1] / np.array(size)[:, None]
        field -= cv2.transform(_points(*size), moved - np.eye(2, 3))
        moved[:, 2] *= width / size[0]
        flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_TRANSPARENT
        steadied = cv2.warpAffine(after, moved, (width, height), before.copy(), flags, border)
        # Captions stay put while the camera pans, so a pixel must change in both views.
        change = np.minimum(change, cv2.absdiff(before, steadied))
    capped = np.clip(change, noise, noise + _CAP).astype(np.uint8) - np.uint8(noise)
    energy = np.asarray(cv2.resize(capped, grid, interpolation=cv2.INTER_AREA), np.float32) / _CAP
    speeds = cv2.resize(cv2.magnitude(*cv2.split(field)), grid, interpolation=cv2.INTER_LINEAR)
    return _Motion(capped, energy, energy * np.clip(1.4 * speeds, 0.3, 10), camera)


@cache
def _points(width: int, height: int) -> Floats:
    return np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)


def _camera(field: NDArray[np.float32]) -> Floats | None:
    """The camera's motion, if it explains far more of the flow than standing still would."""
    sample = field[::6, ::6]
    standing = (np.abs(sample).max(axis=2) < _PAN).mean()
    if standing > 0.5:
        return None
    moved = camera_motion(field, 10, 0.7)
    expected = cv2.transform(_points(*field.shape[1::-1])[::6, ::6], moved - np.eye(2, 3))
    following = (np.abs(sample - expected).max(axis=2) < _PAN + 0.15 * np.abs(expected).max(axis=2)).mean()
    return moved if following > standing + _FOLLOWING else None


def _describe(
    before: Bytes, after: Bytes, views: Floats, motion: _Motion, flow: cv2.DISOpticalFlow
) -> Floats:
    """All views are stacked into one strip, so that flow is computed once, whatever the picture's size."""
    crops = cut_out(before, views)
    strips = crops.reshape(-1, SIDE), cut_out(after, views).reshape(-1, SIDE)
    fields = flow.calc(*strips, None).reshape(*crops.shape, 2)  # type: ignore[call-overload]
    if motion.camera is not None:
        drift = np.c_[middles(views), np.ones(len(views))] @ motion.camera.T
        fields -= (drift / sizes(views) * SIDE)[:, None, None]
    changes = cut_out(motion.change, views) / np.float32(_CAP)
    return histograms(crops, changes, fields, sizes(views)[:, 1] / SIDE)
