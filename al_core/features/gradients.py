"""Kernels that turn two consecutive pictures into what the interest points and descriptors need.

Everything after the gradients lives on a grid of 2x2-pixel blocks, which is a quarter of the work.
"""

import numpy as np

from al_core.arrays import Floats, kernel

HOG_BINS = 4
HOF_BINS = 5  # four directions and "still"
CHANNELS = HOG_BINS + HOF_BINS
TENSOR_TERMS = 6  # xx, xy, yy, xt, yt, tt

_STILL = np.float32(0.3)  # flow below this many pixels a sample counts as no motion
_FLOW_DAMPING = np.float32(2e-5)  # keeps Lucas-Kanade finite where there is no texture
_ZERO, _HALF, _ONE = np.float32(0), np.float32(0.5), np.float32(1)
_DIAGONAL = np.float32(2**0.5)


@kernel
def _add_pairs(row: Floats, blocks: Floats) -> None:
    for x in range(len(blocks)):
        blocks[x] += row[2 * x] + row[2 * x + 1]


@kernel
def block_sums(before: Floats, after: Floats, per_sample: np.float32, sums: Floats) -> None:
    """Fill `sums` (TENSOR_TERMS + HOG_BINS, h/2, w/2): gradient products, then oriented gradient energy."""
    height, width = after.shape
    sums[:] = 0
    gx, gy = np.zeros(width, np.float32), np.zeros(width, np.float32)
    gt, mean, term = np.empty(width, np.float32), np.empty(width, np.float32), np.empty(width, np.float32)
    quarter = np.float32(0.25)
    for y in range(height):
        up, down = max(y - 1, 0), min(y + 1, height - 1)
        for x in range(width):
            mean[x] = before[y, x] + after[y, x]
        for x in range(width):
            gt[x] = (after[y, x] - before[y, x]) * per_sample
        for x in range(width):
            gy[x] = (before[down, x] + after[down, x] - before[up, x] - after[up, x]) * quarter
        for x in range(width - 2):
            gx[x + 1] = (mean[x + 2] - mean[x]) * quarter
        for index, (a, b) in enumerate(((gx, gx), (gx, gy), (gy, gy), (gx, gt), (gy, gt), (gt, gt))):
            for x in range(width):
                term[x] = a[x] * b[x]
            _add_pairs(term, sums[index, y // 2])
        # A gradient is split between the nearest axis and the nearest diagonal, with no arctangent.
        for x in range(width):
            term[x] = max(abs(gx[x]) - abs(gy[x]), _ZERO)
        _add_pairs(term, sums[TENSOR_TERMS, y // 2])
        for x in range(width):
            term[x] = max(abs(gy[x]) - abs(gx[x]), _ZERO)
        _add_pairs(term, sums[TENSOR_TERMS + 1, y // 2])
        for index, sign in ((2, _ONE), (3, -_ONE)):
            for x in range(width):
                diagonal = min(abs(gx[x]), abs(gy[x])) * _DIAGONAL
                term[x] = diagonal if gx[x] * gy[x] * sign > 0 else _ZERO
            _add_pairs(term, sums[TENSOR_TERMS + index, y // 2])


@kernel
def orientation_maps(tensor: Floats, hog: Floats, maps: Floats, margin: int) -> None:
    """Fill `maps` (h, w * CHANNELS, plus margins) with each block's HOG and HOF contributions.

    The flow is Lucas-Kanade's, solved from the same smoothed structure tensor as the corners.
    """
    _, height, width = tensor.shape
    u, v, moving = np.empty(width, np.float32), np.empty(width, np.float32), np.empty(width, np.float32)
    for y in range(height):
        for x in range(width):
            xx, xy, yy = tensor[0, y, x] + _FLOW_DAMPING, tensor[1, y, x], tensor[2, y, x] + _FLOW_DAMPING
            inverse = _ONE / (xx * yy - xy * xy)
            u[x] = (xy * tensor[4, y, x] - yy * tensor[3, y, x]) * inverse
            v[x] = (xy * tensor[3, y, x] - xx * tensor[4, y, x]) * inverse
        for x in range(width):
            moving[x] = _ONE / max(abs(u[x]) + abs(v[x]), _STILL)
        row = maps[y + margin, margin * CHANNELS :]
        for x in range(width):
            at = np.uint64(x * CHANNELS)
            right, down = u[x] * moving[x], v[x] * moving[x]
            for channel in range(HOG_BINS):
                row[at + np.uint64(channel)] = hog[channel, y, x]
            row[at + np.uint64(4)] = max(right, _ZERO)
            row[at + np.uint64(5)] = max(-right, _ZERO)
            row[at + np.uint64(6)] = max(down, _ZERO)
            row[at + np.uint64(7)] = max(-down, _ZERO)
            row[at + np.uint64(8)] = max(_ONE - abs(right) - abs(down), _ZERO) * _HALF
