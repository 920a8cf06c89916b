"""Geometry of boxes, each as left, top, right and bottom."""

import numpy as np

from al_core.arrays import Bools, Floats


def middles(boxes: Floats) -> Floats:
    return np.asarray((boxes[..., :2] + boxes[..., 2:]) / 2)


def sizes(boxes: Floats) -> Floats:
    return np.asarray(boxes[..., 2:] - boxes[..., :2])


def areas(boxes: Floats) -> Floats:
    return np.asarray(sizes(boxes).prod(axis=-1))


def around(centres: Floats, extents: Floats) -> Floats:
    return np.concatenate([centres - extents / 2, centres + extents / 2], axis=-1)


def hull(boxes: Floats) -> Floats:
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def shared_areas(first: Floats, second: Floats) -> Floats:
    """The arrays broadcast against each other."""
    sides = np.minimum(first[..., 2:], second[..., 2:]) - np.maximum(first[..., :2], second[..., :2])
    return np.asarray(sides.clip(0).prod(axis=-1))


def overlaps(first: Floats, second: Floats) -> Floats:
    """Intersection over union."""
    shared = shared_areas(first, second)
    return np.asarray(shared / (areas(first) + areas(second) - shared + 1e-12))


def holds(box: Floats, points: Floats) -> Bools:
    return np.asarray(((points >= box[..., :2]) & (points <= box[..., 2:])).all(axis=-1))
