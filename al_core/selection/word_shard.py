"""The words of some clips, end to end, as kernels read them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from al_core.arrays import Ints, offsets, read_only
from al_core.detector.hough_tables import numbered_together
from al_core.examples import Features


class WordShard(NamedTuple):
    sizes: Ints
    """(clips, 3): width, height and length."""
    starts: Ints
    """(clips + 1,): where each clip's points start."""
    points: Ints
    """(n, 3) int32"""
    words: Ints
    """(n, 2) int16, numbered as in the Hough tables."""

    @staticmethod
    def of(clips: Sequence[Features], vocabulary_size: int) -> "WordShard":
        return WordShard(
            read_only(np.array([(clip.width, clip.height, clip.length) for clip in clips])),
            read_only(offsets([len(clip.points) for clip in clips])),
            read_only(np.concatenate([clip.points for clip in clips])),
            read_only(numbered_together(np.concatenate([clip.words for clip in clips]), vocabulary_size)),
        )
