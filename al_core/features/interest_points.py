"""Space-time interest points with their HOG and HOF descriptors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from al_core.arrays import Bytes, Ints
from al_core.features.descriptors import HOF_LENGTH, HOG_LENGTH


@dataclass(frozen=True)
class InterestPoints:
    points: Ints
    """(n, 3) int32: x and y in working pixels, and the tick; in order of time."""
    hog: Bytes
    """(n, HOG_LENGTH)"""
    hof: Bytes
    """(n, HOF_LENGTH)"""

    def __len__(self) -> int:
        return len(self.points)

    def take(self, rows: Ints) -> "InterestPoints":
        return InterestPoints(self.points[rows], self.hog[rows], self.hof[rows])

    @staticmethod
    def join(parts: Sequence["InterestPoints"]) -> "InterestPoints":
        return InterestPoints(
            np.concatenate([np.empty((0, 3), np.int32), *(part.points for part in parts)]),
            np.concatenate([np.empty((0, HOG_LENGTH), np.uint8), *(part.hog for part in parts)]),
            np.concatenate([np.empty((0, HOF_LENGTH), np.uint8), *(part.hof for part in parts)]),
        )
