"""Hough tables: for each word, the displacements from its points to the centres of labelled actions."""

from typing import NamedTuple

import numpy as np

from al_core.arrays import Floats, Ints, kernel, offsets, read_only
from al_core.examples import Features, Volume


class HoughTables(NamedTuple):
    """Both vocabularies in one table. HOF words are numbered on from the last HOG word."""

    starts: Ints
    """(words + 1,): the entries of word w are those from starts[w] up to starts[w + 1]."""
    shifts: Floats
    """(3, entries) float32, whole numbers: x, y and tick from a point to its action's centre."""

    @staticmethod
    def of(words: Ints, shifts: Ints, word_count: int) -> "HoughTables":
        """From one word and one row of `shifts` for each entry."""
        by_word = np.ascontiguousarray(shifts[np.argsort(words, kind="stable")].T, np.float32)
        return HoughTables(read_only(offsets(np.bincount(words, minlength=word_count))), read_only(by_word))


def numbered_together(words: Ints, vocabulary_size: int) -> Ints:
    """(n, 2) int16: `Features.words` in the numbering of the tables."""
    return words + np.array([0, vocabulary_size], np.int16)


def bounds_of(volume: Volume, features: Features) -> Ints:
    """(left, top, start, right, bottom, end); a volume with no box is the whole picture."""
    left, top, right, bottom = volume.box or (0, 0, features.width, features.height)
    return np.array([left, top, volume.start, right, bottom, volume.end], np.int64)


@kernel
def entries_within(points: Ints, words: Ints, bounds: Ints) -> tuple[Ints, Ints]:
    """The two table entries of each point inside `bounds`: their words, and their shifts to its centre."""
    found_words = np.empty(2 * len(points), np.int16)
    shifts = np.empty((2 * len(points), 3), np.int32)
    count = 0
    for point in range(len(points)):
        inside = True
        for axis in range(3):
            inside &= bounds[axis] <= points[point, axis] < bounds[axis + 3]
        if inside:
            for vocabulary in range(2):
                found_words[count] = words[point, vocabulary]
                for axis in range(3):
                    shifts[count, axis] = (bounds[axis] + bounds[axis + 3]) // 2 - points[point, axis]
                count += 1
    return found_words[:count], shifts[:count]


def action_entries(features: Features, action: Volume, vocabulary_size: int) -> tuple[Ints, Ints]:
    """What one labelled action adds to the tables."""
    during = features.between(action.start, action.end)
    bounds = bounds_of(Volume(0, during.length, action.box), during)
    words, shifts = entries_within(
        read_only(during.points.view()), read_only(numbered_together(during.words, vocabulary_size)), bounds
    )
    if action.box is None and len(shifts):
        # The middle of the picture says nothing about the action; the middle of the motion does.
        shifts[:, :2] -= np.sort(shifts[:, :2], axis=0)[len(shifts) // 2]
    return words, shifts
