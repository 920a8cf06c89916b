"""What the trackers see: gradient orientations (HOG) and colour, pooled over cells of 4 x 4 pixels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from al_core.arrays import Bytes, Floats, kernel

CELL = 4
ORIENTATIONS = 11
MOVING, BRIGHTNESS, RED, BLUE, OBJECTNESS = range(ORIENTATIONS, ORIENTATIONS + 5)
CHANNELS = 16
COLOURS = 4096

_FLAT = 400.0  # Gradient energy below this is noise, and is not amplified.
_Function = TypeVar("_Function", bound=Callable[..., Any])
f32 = np.float32


def vector_kernel(function: _Function) -> _Function:
    """A kernel whose sums may be reordered, so that they use the processor's vector instructions."""
    return cast(_Function, numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")(function))


@kernel
def _colour(red: int, green: int, blue: int) -> int:
    return (red >> 4) << 8 | (green >> 4) << 4 | blue >> 4


@kernel
def colour_counts(patch: Bytes, weights: Floats) -> Floats:
    """Two colour histograms, shape (2, COLOURS): of the pixels with positive and with negative weight."""
    counts = np.zeros((2, COLOURS), f32)
    for y in range(0, patch.shape[0], 2):
        for x in range(0, patch.shape[1], 2):
            weight = weights[y, x]
            counts[int(weight < 0), _colour(patch[y, x, 0], patch[y, x, 1], patch[y, x, 2])] += abs(weight)
    return counts


@vector_kernel
def _gradients(above: Floats, row: Floats, below: Floats, strength: Floats, turn: Floats) -> None:
    """Each pixel's gradient: its length, and its direction in orientation bins. Rows have a margin of 1."""
    for x in range(len(strength)):
        dx, dy = row[x + 2] - row[x], below[x + 1] - above[x + 1]
        ratio = min(abs(dx), abs(dy)) / (max(abs(dx), abs(dy)) + f32(1e-6))
        eighths = ratio * (f32(1.3476) - f32(0.3476) * ratio)  # atan, to a quarter of a degree
        eighths = f32(2) - eighths if abs(dy) > abs(dx) else eighths
        eighths = f32(4) - eighths if dx < 0 else eighths
        eighths = f32(8) - eighths if dy < 0 else eighths
        strength[x] = np.sqrt(dx * dx + dy * dy)
        turn[x] = min(eighths * f32(ORIENTATIONS / 8), f32(ORIENTATIONS - 1e-3))


@vector_kernel
def _half_cells(patch: Bytes, objectness: Floats) -> Floats:
    """Unnormalised channels summed over squares of 2 x 2 pixels, with a margin of one square."""
    height, width, depth = patch.shape
    grey = np.empty((height, width + 2), f32)
    for y in range(height):
        pixels, row = patch[y].ravel(), grey[y]
        for x in range(width):
            at = np.uint32(depth * x)
            row[x + 1] = f32(pixels[at]) + f32(2) * f32(pixels[at + 1]) + f32(pixels[at + 2])
        row[0], row[width + 1] = row[1], row[width]
    sums = np.zeros((height // 2 + 2, width // 2 + 2, CHANNELS), f32)
    strength, turn = np.empty(width, f32), np.empty(width, f32)
    for y in range(height):
        _gradients(grey[max(y - 1, 0)], grey[y], grey[min(y + 1, height - 1)], strength, turn)
        out = sums[y // 2 + 1, 1:]
        for x in range(width):
            low = np.uint32(turn[x])
            high = np.uint32(0) if low == ORIENTATIONS - 1 else np.uint32(low + 1)
            part = (turn[x] - f32(low)) * strength[x]
            out[np.uint32(x >> 1), low] += strength[x] - part
            out[np.uint32(x >> 1), high] += part
        if y % 2 == 0:
            for x in range(width // 2):
                red, green, blue = patch[y, 2 * x, 0], patch[y, 2 * x, 1], patch[y, 2 * x, 2]
                out[x, MOVING] = patch[y, 2 * x, 3] if depth == 4 else 0
                out[x, BRIGHTNESS] = f32(red) + f32(green) + f32(blue) - f32(384)
                out[x, RED] = f32(red) - f32(green)
                out[x, BLUE] = f32(blue) - f32(0.5) * (f32(red) + f32(green))
                out[x, OBJECTNESS] = objectness[np.uint32(_colour(red, green, blue))]
    sums[0], sums[-1] = sums[1], sums[-2]
    for y in range(len(sums)):
        for channel in range(CHANNELS):
            sums[y, 0, channel], sums[y, -1, channel] = sums[y, 1, channel], sums[y, -2, channel]
    return sums


@vector_kernel
def describe(patch: Bytes, objectness: Floats) -> Floats:
    """The cells of a patch whose sides are multiples of CELL: shape (rows, columns, CHANNELS).

    The patch is RGB, with an optional fourth channel that marks what differs from the background.
    `objectness`, shape (COLOURS,), says how much each colour is the object's.
    """
    sums = _half_cells(patch, objectness)
    rows, columns = patch.shape[0] // CELL, patch.shape[1] // CELL
    cells = np.empty((rows, columns, CHANNELS), f32)
    energy = np.empty((rows, columns), f32)
    line = np.empty((sums.shape[1], CHANNELS), f32)
    flat, blocks = line.ravel(), sums.reshape(len(sums), -1)
    for y in range(rows):
        a, b, c, d = blocks[2 * y], blocks[2 * y + 1], blocks[2 * y + 2], blocks[2 * y + 3]
        for i in range(len(flat)):
            flat[i] = (a[i] + d[i] + f32(3) * (b[i] + c[i])) * f32(1 / 64)
        for x in range(columns):
            for k in range(CHANNELS):
                outer = line[2 * x, k] + line[2 * x + 3, k]
                cells[y, x, k] = outer + f32(3) * (line[2 * x + 1, k] + line[2 * x + 2, k])
            total = f32(0)
            for k in range(ORIENTATIONS):
                total += cells[y, x, k] * cells[y, x, k]
            energy[y, x] = total
    for y in range(rows):
        up, down = energy[max(y - 1, 0)], energy[min(y + 1, rows - 1)]
        around = up + f32(2) * energy[y] + down
        for x in range(columns):
            local = around[max(x - 1, 0)] + f32(2) * around[x] + around[min(x + 1, columns - 1)]
            scale = f32(1) / np.sqrt(local * f32(1 / 16) + f32(_FLAT))
            for k in range(ORIENTATIONS):
                cells[y, x, k] = min(cells[y, x, k] * scale, f32(0.6)) - f32(0.08)
            cells[y, x, MOVING] *= f32(1 / 200)
            cells[y, x, BRIGHTNESS] *= f32(1 / 300)
            cells[y, x, RED] *= f32(1 / 80)
            cells[y, x, BLUE] *= f32(1 / 80)
    return cells


@vector_kernel
def correlate(cells: Floats, template: Floats) -> Floats:
    """The template's dot product with the cells under it, at each position where it fits."""
    high, wide = template.shape[:2]
    rows, columns = cells.shape[0] - high + 1, cells.shape[1] - wide + 1
    flat = cells.reshape(len(cells), -1)
    scores = np.empty((rows, columns), f32)
    strips = np.empty((len(cells), wide * CHANNELS), f32)
    weights = template.reshape(high, -1)
    for x in range(columns):
        for y in range(len(cells)):
            source, strip = flat[y, x * CHANNELS :], strips[y]
            for i in range(wide * CHANNELS):
                strip[i] = source[i]
        under, wanted = strips.ravel(), weights.ravel()
        for y in range(rows):
            window = under[y * wide * CHANNELS :]
            total = f32(0)
            for i in range(len(wanted)):
                total += window[i] * wanted[i]
            scores[y, x] = total
    return scores
