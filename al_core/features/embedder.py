"""All that the methods know of a pretrained model."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Pictures = NDArray[np.uint8]  # (count, side, side, 3), RGB
Vectors = NDArray[np.float32]  # (count, width)


class Embedder(Protocol):
    """Safe to share between threads."""

    side: int
    samples: int
    """How many pictures of each step it takes: one, or more for a model of motion."""

    def embed(self, pictures: Pictures) -> Vectors:
        """A vector for each step. The steps are of one video, so each may draw on the others."""

    def embed_apart(self, pictures: Pictures) -> Vectors:
        """A vector for each picture. They have nothing to do with each other."""
