"""The two k-means vocabularies that turn descriptors into words."""

import warnings
from dataclasses import dataclass

import numpy as np

from al_core.arrays import Bytes, Ints
from al_core.features.interest_points import InterestPoints

VOCABULARY_SIZE = 1000
SAMPLE_POINTS = 50_000
"""How many points a vocabulary is fitted on; more would cost time and change little."""

_POINTS_PER_WORD = 8  # a small pool gets fewer words, so that words still recur
_ITERATIONS = 12
_BLOCK = 256  # points whose distances fit in the cache


@dataclass(frozen=True)
class Vocabulary:
    hog: Bytes
    """(words, HOG_LENGTH) cluster centres."""
    hof: Bytes
    """(words, HOF_LENGTH) cluster centres."""

    @staticmethod
    def fit(sample: InterestPoints, rng: np.random.Generator) -> "Vocabulary":
        size = min(max(len(sample) // _POINTS_PER_WORD, 1), VOCABULARY_SIZE)
        return Vocabulary(_centres(sample.hog, size, rng), _centres(sample.hof, size, rng))

    def words(self, found: InterestPoints) -> Ints:
        """(n, 2) int16: the nearest HOG word and the nearest HOF word of each point."""
        return np.stack([_nearest(found.hog, self.hog), _nearest(found.hof, self.hof)], axis=1)


def _centres(descriptors: Bytes, size: int, rng: np.random.Generator) -> Bytes:
    if len(descriptors) == 0:
        return np.zeros((1, descriptors.shape[1]), np.uint8)
    from sklearn.cluster import KMeans  # slow to import, and needed only here
    from sklearn.exceptions import ConvergenceWarning

    means = KMeans(size, init="random", n_init=1, max_iter=_ITERATIONS, random_state=rng.integers(2**31))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # copies of one video
        means.fit(descriptors.astype(np.float32))
    return np.asarray(means.cluster_centers_.round().clip(0, 255), np.uint8)


def _nearest(descriptors: Bytes, centres: Bytes) -> Ints:
    # Bytes multiply exactly in float32, so every machine finds the same words.
    weights = centres.T.astype(np.float32)
    half_norms = (weights * weights).sum(axis=0) / 2
    nearest = np.empty(len(descriptors), np.int16)
    for start in range(0, len(descriptors), _BLOCK):
        closeness = descriptors[start : start + _BLOCK].astype(np.float32) @ weights
        closeness -= half_norms
        nearest[start : start + _BLOCK] = closeness.argmax(axis=1)
    return nearest
