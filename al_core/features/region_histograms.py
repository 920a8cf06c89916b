"""Kernels that cut regions out of a picture, and sum up their flow and edges."""

import numpy as np

from al_core.arrays import Bytes, Floats, kernel, offsets
from al_core.features.region_values import REGION_CHANNELS

SIDE = 32
"""Pixels a side at which every region is described."""

_INNER, _OUTER, _HEADING, _PARTS, _EDGES, _OUTLINE, _WIDTH = offsets(list(REGION_CHANNELS)).tolist()
_EDGE_BINS = 6  # in each of four bands from top to bottom
_SLOWEST = 0.003  # of the picture's height between a pair of pictures
_BINS_PER_OCTAVE = 1.6
_FROM_MIDDLE = np.arange(SIDE) - (SIDE - 1) / 2
_NEAR = np.exp(-(_FROM_MIDDLE[:, None] ** 2 + _FROM_MIDDLE**2) / (2 * 6.0**2))


@kernel
def _between_pixels(picture: Bytes, x: float, y: float) -> float:
    x, y = min(max(x - 0.5, 0), picture.shape[1] - 1.001), min(max(y - 0.5, 0), picture.shape[0] - 1.001)
    column, row = int(x), int(y)
    across, down = x - column, y - row
    upper = picture[row, column] * (1 - across) + picture[row, column + 1] * across
    lower = picture[row + 1, column] * (1 - across) + picture[row + 1, column + 1] * across
    return upper + (lower - upper) * down  # type: ignore[no-any-return]


@kernel
def cut_out(picture: Bytes, views: Floats) -> Bytes:
    """(views, SIDE, SIDE). Views are shares of the picture, whose border continues past its edges."""
    height, width = picture.shape
    crops = np.empty((len(views), SIDE, SIDE), np.uint8)
    for index in range(len(views)):
        left, top = views[index, 0] * width, views[index, 1] * height
        across, down = (views[index, 2] * width - left) / SIDE, (views[index, 3] * height - top) / SIDE
        taps = 2 if across > 2 else 1
        for row in range(SIDE):
            for column in range(SIDE):
                total = 0.0
                for tap in range(taps * taps):
                    x = left + (column + (tap % taps + 0.5) / taps) * across
                    total += _between_pixels(picture, x, top + (row + (tap // taps + 0.5) / taps) * down)
                crops[index, row, column] = total / (taps * taps) + 0.5
    return crops


@kernel
def _add(bins: Floats, first: int, count: int, position: float, weight: float) -> None:
    """Share a weight between the two nearest of `count` bins, which wrap around."""
    lower = int(position)
    bins[first + lower % count] += weight * (1 - position + lower)
    bins[first + (lower + 1) % count] += weight * (position - lower)


@kernel
def histograms(crops: Bytes, changes: Floats, flows: Floats, pixel_heights: Floats) -> Floats:
    """(crops, sum(REGION_CHANNELS)). Each pixel counts as much as it changes, from 0 to 1."""
    described = np.zeros((len(crops), _WIDTH), np.float32)
    speeds, parts = _OUTER - _INNER, _EDGES - _PARTS
    for index in range(len(crops)):
        crop, flow, bins = crops[index], flows[index], described[index]
        say = changes[index] * _NEAR
        mean_u, mean_v = (say * flow[..., 0]).sum(), (say * flow[..., 1]).sum()
        mean_u, mean_v = mean_u / (say.sum() + 1e-6), mean_v / (say.sum() + 1e-6)
        mean_speed = np.sqrt(mean_u**2 + mean_v**2)
        for y in range(1, SIDE - 1):
            for x in range(1, SIDE - 1):
                weight, inner = changes[index, y, x], say[y, x]
                if weight < 0.1:
                    continue
                u, v = flow[y, x, 0], flow[y, x, 1]
                speed = np.sqrt(u * u + v * v)
                level = _BINS_PER_OCTAVE * np.log2(max(speed * pixel_heights[index] / _SLOWEST, 1))
                _add(bins, _INNER, speeds, min(level, speeds - 1), inner)
                _add(bins, _OUTER, speeds, min(level, speeds - 1), 0.4 * (weight - inner))
                bins[_OUTLINE + 3 * (y * 3 // SIDE) + x * 3 // SIDE] += weight / 4
                if _NEAR[y, x] < 0.08:
                    continue
                _add(bins, _HEADING, 8, (np.arctan2(v, u) / np.pi + 1) * 4, inner)
                apart = np.sqrt((u - mean_u) ** 2 + (v - mean_v) ** 2) / (mean_speed + speed + 0.3)
                _add(bins, _PARTS, parts, (parts - 1) * apart, inner)
                across = float(crop[y, x + 1]) - float(crop[y, x - 1])
                down = float(crop[y + 1, x]) - float(crop[y - 1, x])
                edge = np.sqrt(weight * inner * min((across**2 + down**2) / 40**2, 1))
                slant = (np.arctan2(down, across) / np.pi + 1) * _EDGE_BINS
                _add(bins, _EDGES + _EDGE_BINS * (y * 4 // SIDE), _EDGE_BINS, slant, edge)
    return np.sqrt(described / 100)


@kernel
def mean_changes(before: Bytes, after: Bytes, boxes: Floats, noise: int) -> Floats:
    """For each box, the mean change beyond the noise, in grey levels."""
    height, width = before.shape
    means = np.zeros(len(boxes), np.float32)
    for index in range(len(boxes)):
        left, right = int(boxes[index, 0] * width), int(boxes[index, 2] * width)
        total = count = 0
        for y in range(int(boxes[index, 1] * height), int(boxes[index, 3] * height)):
            old, new = before[y, left:right], after[y, left:right]
            for x in range(len(old)):
                total += max(abs(np.int32(old[x]) - np.int32(new[x])) - noise, 0)  # type: ignore[operator]
            count += len(old)
        means[index] = total / max(count, 1)
    return means
