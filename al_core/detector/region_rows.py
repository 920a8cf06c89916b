"""Turns the region streams into rows on which a linear score can be learned.

Motion goes through a Gaussian kernel, by Nyström's method, with the region's place and size: the same
speed means one thing near the camera and another far from it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from al_core.arrays import Bools, Floats, Ints, offsets, read_only
from al_core.boxes import holds, middles, sizes
from al_core.detector.principal import damped_basis, sample_steps, unit
from al_core.examples import Features
from al_core.features.region_values import (
    GROUPS,
    REGION_APPEARANCE,
    REGION_BOXES,
    REGION_CHANGE,
    REGION_CHANNELS,
    REGION_MOTION,
    SLOTS,
    crowded,
    cuts,
)
from al_core.features.step_values import APPEARANCE, Steps

LEVELS = {"groups": slice(0, GROUPS), "movers": slice(GROUPS, SLOTS)}
QUANTUM = 1 / 127
"""Rows are kept in 8 bits."""

_LANDMARKS = {"groups": 32, "movers": 64}
_LOOK_COLUMNS, _LOOK_FLATTEN = 96, 0.1
_MOTION_BESIDE_LOOKS = 0.6
_CHANNEL_WEIGHTS = (2, 1, 0.5, 1, 1, 0.5, 1, 0.5, 1)  # REGION_CHANNELS, then place, size and mean speed
_CHANNEL_SIZES = (*REGION_CHANNELS, 2, 1, 1)
_SAMPLE_STEPS = 2500
_TINY_ACTOR = 0.2  # of the picture, for all that moves


class RegionRows(NamedTuple):
    """The regions of one level, in a video or in clips laid end to end."""

    firsts: Ints
    """(steps + 1,): each step's first row."""
    boxes: Floats
    """(rows, 4) float32, as shares of the picture."""
    values: Ints
    """(rows, columns) int8, in QUANTUMs."""
    cuts: Ints
    """(rows,) int8: 1 if a cut comes between this region and the step before, plus 2 for the step after."""

    @staticmethod
    def locked(*arrays: Any) -> "RegionRows":
        return RegionRows(*map(read_only, arrays))


class MotionKernel(NamedTuple):
    centre: Floats
    scales: Floats
    landmarks: Floats
    whitening: Floats
    mean: Floats

    @staticmethod
    def fit(sample: Floats, count: int) -> "MotionKernel":
        centre, starts = sample.mean(axis=0), offsets(list(_CHANNEL_SIZES))
        spreads = np.sqrt(np.add.reduceat(sample.var(axis=0), starts[:-1]) + 1e-4)
        scales = np.repeat(unit(np.array(_CHANNEL_WEIGHTS)) / spreads, _CHANNEL_SIZES).astype(np.float32)
        scaled = (sample - centre) * scales
        landmarks = _k_means(scaled, count)
        variances, directions = np.linalg.eigh(_likeness(landmarks, landmarks))
        whitening = (directions / np.sqrt(variances.clip(0) + 1e-3)).astype(np.float32)
        mean = _likeness(scaled, landmarks).mean(axis=0) @ whitening
        return MotionKernel(centre, scales, landmarks, whitening, mean)

    def __call__(self, motion: Floats) -> Floats:
        return np.asarray(
            _likeness((motion - self.centre) * self.scales, self.landmarks) @ self.whitening - self.mean
        )


class RegionPCA(NamedTuple):
    groups: MotionKernel
    movers: MotionKernel
    look_centre: Floats
    look_basis: Floats
    """With no columns in a motion-only project."""
    crowding: Floats
    """(1,): the share of the pool's busy steps that are `poorly_framed`."""

    @staticmethod
    def fit(clips: Sequence[Features]) -> "RegionPCA | None":
        sample = sample_steps(clips, REGION_BOXES, _SAMPLE_STEPS)
        kernels = []
        for level, count in _LANDMARKS.items():
            motion = [_motion(steps, level) for steps in sample]
            if sum(map(len, motion)) < count:
                return None
            kernels.append(MotionKernel.fit(np.concatenate(motion), count))
        centre, basis = np.zeros(0, np.float32), np.zeros((0, 0), np.float32)
        if looks := [
            _looks(steps)[_present(steps, "groups")] for steps in sample if APPEARANCE in steps.streams
        ]:
            seen = np.concatenate(looks)
            seen = seen[seen.any(axis=1)]
            if len(seen):
                centre = seen.mean(axis=0)
                basis = damped_basis(seen - centre, _LOOK_COLUMNS, _LOOK_FLATTEN)
        crowding = np.concatenate([poorly_framed(steps) for steps in sample]).mean(keepdims=True)
        return RegionPCA(kernels[0], kernels[1], centre, basis, crowding)

    def columns(self, level: str) -> int:
        return len(getattr(self, level).mean) + (self.look_basis.shape[1] if level == "groups" else 0)

    def rows(self, steps: Steps, level: str) -> RegionRows:
        """A video without the streams has no rows, and one without steps is read as one empty step."""
        values = np.zeros((0, self.columns(level)), np.float32)
        counts, boxes, cut = np.zeros(max(len(steps), 1), np.int64), np.zeros((0, 4), np.float32), np.zeros(0)
        if REGION_BOXES in steps.streams:
            present = _present(steps, level)
            counts, boxes = present.sum(axis=1), slots(steps, REGION_BOXES, level)[present]
            values = getattr(self, level)(_motion(steps, level))
            cut = np.zeros(len(boxes))
            if level == "groups":
                sudden = cuts(slots(steps, REGION_CHANGE, level)[present])
                cut = sudden[:, :3].any(axis=1) + 2 * sudden[:, 3]
                if self.look_basis.size:
                    values = np.hstack([_MOTION_BESIDE_LOOKS * values, self._look_columns(steps, present)])
        quantised = np.rint(values / QUANTUM).clip(-127, 127).astype(np.int8)
        return RegionRows.locked(offsets(counts), boxes, quantised, cut.astype(np.int8))

    def _look_columns(self, steps: Steps, present: Bools) -> Floats:
        if APPEARANCE not in steps.streams:
            return np.zeros((present.sum(), self.look_basis.shape[1]), np.float32)
        looks = _looks(steps)[present]
        return np.asarray(
            unit((looks - self.look_centre) @ self.look_basis) * looks.any(axis=1, keepdims=True)
        )


def slots(steps: Steps, stream: str, level: str) -> Floats:
    """(steps, the level's slots, width)."""
    return steps.streams[stream].reshape(len(steps), SLOTS, -1)[:, LEVELS[level]].astype(np.float32)


def poorly_framed(steps: Steps) -> Bools:
    """For each step in which something moves: whether the one crop is wide of it, or far too large for it."""
    if REGION_BOXES not in steps.streams:
        return np.zeros(0, np.bool_)
    busy = steps.streams[REGION_BOXES].any(axis=1)
    # Someone who stands and moves a hand is not small, so it is the largest motion that counts.
    tiny = busy.any() and np.quantile(sizes(steps.extents[busy]).max(axis=1), 0.9) < _TINY_ACTOR
    return np.asarray(crowded(steps.streams)[busy] | tiny)


def _present(steps: Steps, level: str) -> Bools:
    return np.asarray(slots(steps, REGION_BOXES, level)[..., 2] > 0)


def _looks(steps: Steps) -> Floats:
    """(steps, GROUPS, width). In a step in which no group has a picture, all share the whole crop's."""
    whole = unit(steps.streams[APPEARANCE].astype(np.float32))[:, None]
    inside = holds(steps.extents[:, None], middles(slots(steps, REGION_BOXES, "groups")))[..., None]
    if REGION_APPEARANCE not in steps.streams:
        return np.asarray(whole * inside)
    own = unit(steps.streams[REGION_APPEARANCE].astype(np.float32).reshape(len(steps), GROUPS, -1))
    return np.where(own.any(axis=(1, 2), keepdims=True), own, whole * inside)


def _motion(steps: Steps, level: str) -> Floats:
    """(regions, sum(_CHANNEL_SIZES)). Each is averaged with those at its place a step before and after."""
    boxes, histograms = slots(steps, REGION_BOXES, level), slots(steps, REGION_MOTION, level)
    present, places, heights = boxes[..., 2] > 0, middles(boxes), sizes(boxes)[..., 1] + 1e-3
    distances = ((places[1:, :, None] - places[:-1, None]) ** 2).sum(axis=-1)
    near = np.exp(-distances / (0.15 * (heights[1:, :, None] + heights[:-1, None]) ** 2))
    near *= present[1:, :, None] & present[:-1, None]
    totals, counts = histograms.copy(), np.ones(present.shape, np.float32)
    later, earlier = slice(1, None), slice(None, -1)
    for here, there, say in ((later, earlier, near), (earlier, later, near.transpose(0, 2, 1))):
        say = say / np.maximum(say.sum(axis=-1, keepdims=True), 1)
        totals[here] += say @ histograms[there]
        counts[here] += say.sum(axis=-1)
    smooth = (totals / counts[..., None])[present]
    speeds = smooth[:, : REGION_CHANNELS[0]] ** 2
    speed = speeds @ np.arange(REGION_CHANNELS[0], dtype=np.float32) / (speeds.sum(axis=1) + 1e-4)
    return np.column_stack([smooth, places[present], np.log(heights[present]), speed])


def _squared_distances(points: Floats, others: Floats) -> Floats:
    return np.asarray((points**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * points @ others.T)


def _likeness(points: Floats, landmarks: Floats) -> Floats:
    return np.exp(-_squared_distances(points, landmarks))


def _k_means(points: Floats, count: int) -> Floats:
    """Seeded as k-means++ is, which gives unusual regions landmarks of their own."""
    rng, centres = np.random.default_rng(0), points[:count].copy()
    points = points[:: -(-len(points) // 8000)]
    nearest = np.ones(len(points))
    for index in range(count):
        centres[index] = points[rng.choice(len(points), p=nearest / nearest.sum())]
        distances = ((points - centres[index]) ** 2).sum(axis=1, dtype=np.float64) + 1e-9
        nearest = np.minimum(nearest, distances) if index else distances
    for _ in range(4):
        members = np.eye(count, dtype=np.float32)[_squared_distances(points, centres).argmin(axis=1)]
        centres = (members.T @ points + centres) / (members.sum(axis=0)[:, None] + 1)
    return centres
