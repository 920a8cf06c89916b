"""A clip's hypotheses, each kept as the little that it would change in the Hough detector."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from al_core.arrays import Bools, Ints, kernel
from al_core.detector.hough_tables import HoughTables, entries_within
from al_core.detector.mean_shift import squared_bandwidth
from al_core.detector.voting import VOTES, clusters
from al_core.detector.word_ranking import top_words
from al_core.selection.word_shard import WordShard

NEGATIVE = -1
"""The bounds of the hypothesis that a clip does not show the action are all this."""


class Hypotheses(NamedTuple):
    clips: Ints
    """(h,): whose hypothesis each is, by place in the pool."""
    bounds: Ints
    """(h, 6): left, top, start, right, bottom, end of the supposed action, or NEGATIVE."""
    move_counts: Ints
    moves: Ints
    """int16, `move_counts` for each hypothesis in turn: w if word w enters the top N, ~w if it leaves."""
    entry_counts: Ints
    entries: Ints
    """(e, 4) int16, `entry_counts` for each in turn: word and shift of its new table entries that vote."""

    @property
    def positive(self) -> Bools:
        return np.asarray(self.bounds[:, 0] != NEGATIVE)

    def take(self, which: Ints) -> "Hypotheses":
        """`which` is in rising order."""
        kept = np.zeros(len(self.clips), np.bool_)
        kept[which] = True
        if kept.all():
            return self
        moves, entries = (
            self.moves[kept.repeat(self.move_counts)],
            self.entries[kept.repeat(self.entry_counts)],
        )
        return Hypotheses(
            self.clips[kept],
            self.bounds[kept],
            self.move_counts[kept],
            moves,
            self.entry_counts[kept],
            entries,
        )

    @staticmethod
    def join(parts: Sequence["Hypotheses"]) -> "Hypotheses":
        return Hypotheses(*(np.concatenate(field) for field in zip(*parts, strict=True)))


@kernel
def predicted_intervals(
    shard: WordShard, unlabelled: Bools, tables: HoughTables, top: Bools, most: int
) -> Ints:
    """(h, 7): clip and bounds of each unlabelled clip's `most` best detections, and of its negative."""
    intervals = np.full((len(unlabelled) * (most + 1), 7), NEGATIVE, np.int64)
    count = 0
    for clip in range(len(unlabelled)):
        if not unlabelled[clip]:
            continue
        first, last, size = shard.starts[clip], shard.starts[clip + 1], shard.sizes[clip]
        points, words = shard.points[first:last], shard.words[first:last]
        for cluster in clusters(points, words, size, tables, top, squared_bandwidth(size[2]), most):
            intervals[count, 0] = clip
            for column in range(VOTES):
                intervals[count, column + 1] = cluster[column]
            count += 1
        intervals[count, 0] = clip
        count += 1
    return intervals[:count]


@kernel
def changes(
    shard: WordShard, intervals: Ints, top: Bools, if_positive: Ints, if_negative: Ints, top_count: int
) -> tuple[Ints, Ints, Ints, Ints]:
    """The last four fields of `Hypotheses` for these intervals. `if_...` come from `word_order`."""
    move_counts, entry_counts = np.zeros(len(intervals), np.int64), np.zeros(len(intervals), np.int64)
    moves = np.empty(len(intervals) * 4 * top_count + 1, np.int16)
    most_entries = 0
    for interval in intervals:
        most_entries += 2 * (shard.starts[interval[0] + 1] - shard.starts[interval[0]])
    entries = np.empty((most_entries + 1, 4), np.int16)
    move_total = entry_total = 0
    for hypothesis, interval in enumerate(intervals):
        first, last = shard.starts[interval[0]], shard.starts[interval[0] + 1]
        held = np.zeros(len(top), np.bool_)
        if interval[1] == NEGATIVE:
            for word in shard.words[first:last].ravel():
                held[word] = True
            new_top = top_words(if_negative, held, top_count)
        else:
            words, shifts = entries_within(shard.points[first:last], shard.words[first:last], interval[1:])
            for word in words:
                held[word] = True
            new_top = top_words(if_positive, held, top_count)
            for entry, word in enumerate(words):
                entries[entry_total, 0] = word
                for axis in range(3):
                    entries[entry_total, axis + 1] = shifts[entry, axis]
                entry_total += new_top[word]
                entry_counts[hypothesis] += new_top[word]
        for moved in range(len(top)):
            if new_top[moved] != top[moved]:
                moves[move_total] = moved if new_top[moved] else ~moved
                move_total += 1
                move_counts[hypothesis] += 1
    return move_counts, moves[:move_total].copy(), entry_counts, entries[:entry_total].copy()
