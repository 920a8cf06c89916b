"""Boxes, paths of boxes, and the frames they lie on."""

import math
from collections.abc import Iterable, Mapping
from typing import Protocol

import numpy as np

from al_core.arrays import Bools, Bytes, Floats, Ints

Box = tuple[float, float, float, float]
"""Left, top, width and height, in pixels."""

KeyFrames = Mapping[int, Box | None]
"""The boxes that a person gave, by frame. None says that the object is not visible there."""

Path = Floats
"""Shape (frames, 4): a box on each frame, or a row of NaN where the object is not visible."""

Image = Bytes
"""Shape (height, width, 3), RGB."""

RIGHT_OVERLAP = 0.5
"""A box is right if its intersection over union with the true box is at least this."""


class Frames(Protocol):
    """A video's pictures. Trackers read runs of them in either direction, from several threads."""

    def __len__(self) -> int: ...

    def __getitem__(self, frame: int, /) -> Image: ...


def visible(path: Path) -> Bools:
    return ~np.isnan(path[..., 0])


def as_row(box: Box | None) -> Path:
    return np.full(4, np.nan) if box is None else np.array(box, dtype=np.float64)


def as_box(row: Path) -> Box | None:
    x, y, w, h = row.tolist()
    return None if np.isnan(x) else (x, y, w, h)


def as_path(boxes: Iterable[Box | None]) -> Path:
    return np.array([(math.nan,) * 4 if box is None else box for box in boxes], np.float64).reshape(-1, 4)


def as_boxes(path: Path) -> list[Box | None]:
    return [None if math.isnan(x) else (x, y, w, h) for x, y, w, h in path.tolist()]


def overlap(first: Path, second: Path) -> Floats:
    """Intersection over union, row by row; 0 where either box is missing."""
    low = np.maximum(first[..., :2], second[..., :2])
    high = np.minimum(first[..., :2] + first[..., 2:], second[..., :2] + second[..., 2:])
    shared = np.clip(high - low, 0, None).prod(axis=-1)
    union = first[..., 2:].prod(axis=-1) + second[..., 2:].prod(axis=-1) - shared
    return np.asarray(np.nan_to_num(shared / union))


def wrong_frames(path: Path, truth: Path) -> Bools:
    """The frames whose box misses the true one, or that are wrong about visibility."""
    return (overlap(path, truth) < RIGHT_OVERLAP) & (visible(path) | visible(truth))


def clip_to_picture(path: Path, width: int, height: int) -> Path:
    """The part of each box inside the picture; a box with no such part becomes not visible."""
    low = np.clip(path[..., :2], 0, (width, height))
    size = np.clip(path[..., :2] + path[..., 2:], 0, (width, height)) - low
    return np.where((size > 0).all(axis=-1, keepdims=True), np.concatenate([low, size], axis=-1), np.nan)


def nearest_key(keys: KeyFrames, count: int) -> Ints:
    """For each of `count` frames, the key frame closest to it; the earlier one on a tie."""
    frames = np.array(sorted(keys))
    return frames[np.searchsorted((frames[:-1] + frames[1:]) / 2, np.arange(count))]


def straight_lines(keys: KeyFrames, count: int) -> Path:
    """Linear interpolation between the visible key frames. The nearest key frame decides visibility."""
    shown = {frame: box for frame, box in sorted(keys.items()) if box is not None}
    columns = np.array(list(shown.values()), dtype=np.float64).T
    path = np.stack([np.interp(np.arange(count), list(shown), column) for column in columns], axis=1)
    path[~np.isin(nearest_key(keys, count), list(shown))] = np.nan
    return path


def runs(marked: Bools) -> list[list[int]]:
    """The start and end of each run of marked frames."""
    edges: list[list[int]] = (
        np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2).tolist()
    )
    return edges


def hull(path: Path) -> Box | None:
    """The smallest box that holds all of a path's boxes."""
    boxes = path[visible(path)]
    if not len(boxes):
        return None
    low, high = boxes[:, :2].min(axis=0), (boxes[:, :2] + boxes[:, 2:]).max(axis=0)
    return as_box(np.concatenate([low, high - low]))
