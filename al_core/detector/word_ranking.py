"""Ranks words by how well they tell the action from the rest (thesis 3.2)."""

from dataclasses import dataclass

import numpy as np

from al_core.arrays import Bools, Ints, kernel, read_only


@dataclass(frozen=True)
class WordCounts:
    positives: int
    """|T_p|: the number of positive intervals."""
    in_positives: Ints
    """(words,) |T_p^w|: the positive intervals that hold each word."""
    in_examples: Ints
    """(words,) |T^w|: the examples of either kind that hold it."""


def word_order(counts: WordCounts, extra: bool | None = None) -> Ints:
    """(2 vocabularies, 2 * size): the order of the words once one `extra` example (True: positive) is added.

    F(w) = 2 |T_p^w| / (|T^w| + |T_p|), the harmonic mean of precision and recall. Ties go to the word
    in more positives, then to the lower number.

    An example either holds a word or does not, so a word has just two possible scores, and one sort
    serves every example. Entry 2w + 1 is where word w stands if the example holds it, entry 2w where it
    stands if not. Words in no positive have nothing to vote with, and stand last as -1.
    """
    held = np.array([0, extra is not None])
    in_positives = (counts.in_positives[:, None] + held * bool(extra)).reshape(2, -1)
    in_examples = (counts.in_examples[:, None] + held).reshape(2, -1)
    f_measure = 2 * in_positives / np.maximum(in_examples + counts.positives + bool(extra), 1)
    order = np.lexsort((-in_positives, -f_measure))
    useful = np.take_along_axis(in_positives, order, axis=1) > 0
    return read_only(np.where(useful, order + np.array([[0], [order.shape[1]]]), -1))


@kernel
def top_words(order: Ints, held: Bools, count: int) -> Bools:
    """Which words are among the `count` best of their vocabulary, if the extra example holds `held`."""
    top = np.zeros(len(held), np.bool_)
    for vocabulary in range(2):
        chosen = 0
        for entry in order[vocabulary]:
            if entry < 0 or chosen == count:
                break
            applies = held[entry >> 1] == (entry & 1)
            top[entry >> 1] |= applies
            chosen += applies
    return top
