"""Packs hypotheses as overlays on the shared detector, laid out for `vote_entropy`."""

from typing import NamedTuple

import numpy as np

from al_core.arrays import Bools, Floats, Ints, kernel, offsets, read_only
from al_core.selection.hough_hypotheses import Hypotheses

BLOCK = 128
"""Overlays whose histograms are filled together, in the cache."""


class Overlays(NamedTuple):
    needed: Bools
    """(words,): the words that vote in the master detector or under any of these overlays."""
    move_starts: Ints
    """(overlays + 1,)"""
    moves: Ints
    """As in `Hypotheses`."""
    entry_starts: Ints
    """(blocks, words + 1): each block's new table entries, by word, so that a point meets them in one run."""
    shifts: Floats
    """(3, entries) float32"""
    owners: Floats
    """(entries,) float32: the overlay, within its block, that each entry belongs to."""


def pack(hypotheses: Hypotheses, top: Bools, size: int) -> tuple[list[Overlays], Ints]:
    """Packs of distinct overlays, and the overlay of each hypothesis.

    Many negatives lead to the same top N, and a clip's two intervals are often the same.
    """
    move_starts, entry_starts = offsets(hypotheses.move_counts), offsets(hypotheses.entry_counts)
    moves, entries = hypotheses.moves.tobytes(), hypotheses.entries.tobytes()
    move_ends, entry_ends = (2 * move_starts).tolist(), (8 * entry_starts).tolist()
    seen: dict[tuple[bytes, bytes], int] = {}
    first_alike = [
        seen.setdefault(
            (moves[move_ends[h] : move_ends[h + 1]], entries[entry_ends[h] : entry_ends[h + 1]]), h
        )
        for h in range(len(hypotheses.clips))
    ]
    distinct, overlay_of = np.unique(first_alike, return_inverse=True)
    packs = [
        _lay_out(
            distinct[start : start + size],
            top,
            move_starts,
            hypotheses.moves,
            entry_starts,
            hypotheses.entries,
        )
        for start in range(0, len(distinct), size)
    ]
    return [Overlays._make(map(read_only, fields)) for fields in packs], overlay_of


@kernel
def _lay_out(
    chosen: Ints, top: Bools, move_starts: Ints, moves: Ints, entry_starts: Ints, entries: Ints
) -> tuple[Bools, Ints, Ints, Ints, Floats, Floats]:
    needed = top.copy()
    packed_starts = np.zeros(len(chosen) + 1, np.int64)
    by_word = np.zeros(((len(chosen) + BLOCK - 1) // BLOCK, len(top) + 1), np.int64)
    for overlay, h in enumerate(chosen):
        packed_starts[overlay + 1] = packed_starts[overlay] + move_starts[h + 1] - move_starts[h]
        for entry in range(entry_starts[h], entry_starts[h + 1]):
            by_word[overlay // BLOCK, entries[entry, 0] + 1] += 1
    by_word = np.cumsum(by_word).reshape(by_word.shape)
    packed_moves = np.empty(packed_starts[-1], np.int16)
    shifts, owners = np.empty((3, by_word[-1, -1]), np.float32), np.empty(by_word[-1, -1], np.float32)
    free = by_word.copy()
    for overlay, h in enumerate(chosen):
        for index, move in enumerate(moves[move_starts[h] : move_starts[h + 1]]):
            packed_moves[packed_starts[overlay] + index] = move
            needed[max(move, ~move)] = True
        for entry in range(entry_starts[h], entry_starts[h + 1]):
            place = free[overlay // BLOCK, entries[entry, 0]]
            free[overlay // BLOCK, entries[entry, 0]] += 1
            owners[place] = overlay % BLOCK
            for axis in range(3):
                shifts[axis, place] = entries[entry, axis + 1]
    return needed, packed_starts, packed_moves, by_word, shifts, owners
