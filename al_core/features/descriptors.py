"""HOG and HOF: orientation histograms over 3x3x2 cells around a point (24x24 pixels, 0.4 seconds)."""

import numpy as np

from al_core.arrays import Bytes, Floats, Ints, kernel
from al_core.features.gradients import CHANNELS, HOF_BINS, HOG_BINS

CELL_BLOCKS = 4
CELL_SAMPLES = 3
MARGIN = 3 * CELL_BLOCKS // 2
"""Blocks of padding around a map, so that a patch never leaves it."""

_CELLS = 3 * 3 * 2
HOG_LENGTH = _CELLS * HOG_BINS
HOF_LENGTH = _CELLS * HOF_BINS


@kernel
def _to_bytes(histogram: Floats, out: Bytes) -> None:
    # Square roots of shares make Euclidean distance the Hellinger distance.
    scale = np.float32(1) / max(histogram.sum(), np.float32(1e-12))
    for i in range(len(out)):
        out[i] = min(np.sqrt(histogram[i] * scale) * np.float32(512) + np.float32(0.5), np.float32(255))


@kernel
def describe(maps: Floats, slots: Ints, corners: Ints) -> tuple[Bytes, Bytes]:
    """Descriptors at `corners`, from the six orientation maps `maps[slots]` that surround them in time."""
    hog = np.empty((len(corners), HOG_LENGTH), np.uint8)
    hof = np.empty((len(corners), HOF_LENGTH), np.uint8)
    hog_cells, hof_cells = np.empty(HOG_LENGTH, np.float32), np.empty(HOF_LENGTH, np.float32)
    strip = np.empty(3 * CELL_BLOCKS * CHANNELS, np.float32)
    for point in range(len(corners)):
        left, top = corners[point, 0] * CHANNELS, corners[point, 1]
        hog_cells[:], hof_cells[:] = 0, 0
        for half in range(2):
            for cell_row in range(3):
                strip[:] = 0
                for slot in slots[half * CELL_SAMPLES : (half + 1) * CELL_SAMPLES]:
                    for y in range(CELL_BLOCKS):
                        row = maps[slot, top + cell_row * CELL_BLOCKS + y, left:]
                        for i in range(len(strip)):
                            strip[i] += row[i]
                for block in range(3 * CELL_BLOCKS):
                    cell = (half * 3 + cell_row) * 3 + block // CELL_BLOCKS
                    for channel in range(HOG_BINS):
                        hog_cells[cell * HOG_BINS + channel] += strip[block * CHANNELS + channel]
                    for channel in range(HOF_BINS):
                        hof_cells[cell * HOF_BINS + channel] += strip[block * CHANNELS + HOG_BINS + channel]
        _to_bytes(hog_cells, hog[point])
        _to_bytes(hof_cells, hof[point])
    return hog, hof
