"""Finds interest points in a stream of pictures, holding only the last few."""

import cv2
import numpy as np

from al_core.arrays import Bytes, Floats
from al_core.features.corners import corner_response, strongest_corners
from al_core.features.descriptors import CELL_SAMPLES, MARGIN, describe
from al_core.features.gradients import CHANNELS, HOG_BINS, TENSOR_TERMS, block_sums, orientation_maps
from al_core.features.interest_points import InterestPoints
from al_core.features.working_scale import SAMPLE_SECONDS

_RING = 8  # samples kept; a descriptor spans six
_BINOMIAL = np.array([1, 4, 6, 4, 1], np.float32) / 16


class PointFinder:
    """`push` grey pictures of the working size, then `finish`; `take` hands over what was found so far.

    A sample is the step between two pictures. Its points are known three samples later.
    """

    def __init__(self, width: int, height: int) -> None:
        rows, columns = height // 2, width // 2
        self._previous: Floats | None = None
        self._sums = np.empty((TENSOR_TERMS + HOG_BINS, rows, columns), np.float32)
        self._tensors = np.empty((_RING, TENSOR_TERMS, rows, columns), np.float32)
        self._responses = np.empty((_RING, rows, columns), np.float32)
        self._maps = np.zeros((_RING, rows + 2 * MARGIN, (columns + 2 * MARGIN) * CHANNELS), np.float32)
        self._ticks = [0] * _RING
        self._samples = 0
        self._found: list[InterestPoints] = []

    def push(self, picture: Bytes, tick: int, gap_seconds: float) -> None:
        smooth = np.asarray(cv2.sepFilter2D(picture, cv2.CV_32F, _BINOMIAL / 255, _BINOMIAL), np.float32)
        previous, self._previous = self._previous, smooth
        if previous is None:
            return
        sample, slot = self._samples, self._samples % _RING
        block_sums(previous, smooth, np.float32(SAMPLE_SECONDS / gap_seconds), self._sums)
        for term in range(TENSOR_TERMS):
            cv2.sepFilter2D(self._sums[term], -1, _BINOMIAL, _BINOMIAL, self._tensors[slot, term])
        orientation_maps(self._tensors[slot], self._sums[TENSOR_TERMS:], self._maps[slot], MARGIN)
        self._ticks[slot] = tick
        self._samples += 1
        self._respond(sample - 1)
        self._collect(sample - CELL_SAMPLES)

    def finish(self) -> None:
        self._respond(self._samples - 1)
        for sample in range(self._samples - CELL_SAMPLES, self._samples):
            self._collect(sample)

    def take(self) -> InterestPoints:
        found, self._found = self._found, []
        return InterestPoints.join(found)

    def _slots(self, first: int, last: int) -> list[int]:
        """Ring slots of these samples; the ends of the video repeat."""
        return [min(max(sample, 0), self._samples - 1) % _RING for sample in range(first, last + 1)]

    def _respond(self, sample: int) -> None:
        if sample >= 0:
            tensors = self._tensors.reshape(_RING, TENSOR_TERMS, -1)
            before, now, after = self._slots(sample - 1, sample + 1)
            corner_response(tensors[before], tensors[now], tensors[after], self._responses[now].ravel())

    def _collect(self, sample: int) -> None:
        if sample < 0:
            return
        before, now, after = self._slots(sample - 1, sample + 1)
        corners = strongest_corners(self._responses[before], self._responses[now], self._responses[after])
        if len(corners):
            slots = np.array(self._slots(sample - CELL_SAMPLES + 1, sample + CELL_SAMPLES))
            points = np.full((len(corners), 3), self._ticks[now], np.int32)
            points[:, :2] = 2 * corners + 1
            self._found.append(InterestPoints(points, *describe(self._maps, slots, corners)))
