"""The look-ahead's inner loop: 1 - H of every clip under every overlay (thesis equations 3.4 and 3.5).

Nothing votes again from nothing. For a few clips at a time, each word's histogram under the master
tables is counted once. An overlay's histogram is then the master's, plus the words that enter the
top N, minus those that leave, plus the votes of its own entries.
"""

import numpy as np

from al_core.arrays import Bools, Floats, Ints, kernel
from al_core.detector.hough_tables import HoughTables
from al_core.selection.fan_out import UNIT
from al_core.selection.hough_overlays import BLOCK, Overlays
from al_core.selection.word_shard import WordShard

_COLUMNS = 512  # bins of the clips that are handled together: long enough rows, small enough for the cache
_BATCH = 2048  # votes that are binned together
_COUNTS = np.arange(4096)
_C_LOG_C = _COUNTS * np.log(np.maximum(_COUNTS, 1))


@kernel
def _count_votes(
    shard: WordShard,
    clip: int,
    bin_size: Ints,
    voting: Bools,
    starts: Ints,
    shifts: Floats,
    rows: Floats,
    histograms: Ints,
    column: int,
    batch: Ints,
) -> None:
    """Add a clip's votes to its bins, which start at `column`. Entry e counts in the row `rows[e]`.

    Coordinates are float32 and whole, so that the compiler can bin a vector of them at a time. A vote
    outside the clip goes to the spare last column of its row.
    """
    f32 = np.float32
    width, height, length = f32(shard.sizes[clip, 0]), f32(shard.sizes[clip, 1]), f32(shard.sizes[clip, 2])
    per_x, per_y, per_t = f32(1 / bin_size[0]), f32(1 / bin_size[1]), f32(1 / bin_size[2])
    across, down = f32(np.ceil(width / bin_size[0])), f32(np.ceil(height / bin_size[1]))
    stride, first, zero = f32(histograms.shape[1]), f32(column), f32(0)
    spare = stride - f32(1)
    flat = histograms.ravel()
    filled = np.uint64(0)
    for point in range(shard.starts[clip], shard.starts[clip + 1]):
        x0, y0 = f32(shard.points[point, 0] + 0.5), f32(shard.points[point, 1] + 0.5)
        t0 = f32(shard.points[point, 2] + 0.5)
        for vocabulary in range(2):
            word = shard.words[point, vocabulary]
            begin, end = np.uint64(starts[word]), np.uint64(starts[word + 1] if voting[word] else 0)
            while begin < end:
                run = min(end - begin, np.uint64(_BATCH))
                for i in range(run):
                    entry = begin + np.uint64(i)
                    x, y, t = x0 + shifts[0, entry], y0 + shifts[1, entry], t0 + shifts[2, entry]
                    inside = (x > zero) & (x < width) & (y > zero) & (y < height) & (t > zero) & (t < length)
                    at = (
                        first
                        + np.floor(x * per_x)
                        + across * (np.floor(y * per_y) + down * np.floor(t * per_t))
                    )
                    batch[filled + np.uint64(i)] = np.int32(rows[entry] * stride + (at if inside else spare))
                begin += run
                filled += run
                if filled >= _BATCH:
                    _tally(batch, filled, flat)
                    filled = np.uint64(0)
    _tally(batch, filled, flat)


@kernel
def _tally(places: Ints, count: np.uint64, counts: Ints) -> None:
    for i in range(count):
        counts[np.uint32(places[i])] += 1


@kernel
def _certainty(counts: Ints, first: int, bins: int) -> int:
    """1 - H in UNITs, where H log B = log n - sum(c log c) / n. No votes, or one bin, is no certainty."""
    total, spread = 0, 0.0
    for i in range(bins):
        count = np.uint32(counts[np.uint64(first + i)])
        total += int(count)
        spread += _C_LOG_C[count] if count < len(_C_LOG_C) else count * np.log(np.float64(count))
    if total == 0 or bins == 1:
        return 0
    return int(np.rint(UNIT * (1 - (np.log(total) - spread / total) / np.log(bins))))


@kernel
def _overlay(master: Ints, by_word: Ints, row_of: Ints, moves: Ints, out: Ints) -> None:
    for i in range(len(out)):
        out[i] = master[i]
    for move in moves:
        row = row_of[max(move, ~move)]
        if move >= 0:
            for i in range(len(out)):
                out[i] += by_word[row, i]
        else:
            for i in range(len(out)):
                out[i] -= by_word[row, i]


@kernel
def summed_certainty(
    shard: WordShard, unlabelled: Bools, tables: HoughTables, top: Bools, overlays: Overlays, bin_size: Ints
) -> Ints:
    """(overlays,): the sum of 1 - H over the shard's unlabelled clips, in UNITs."""
    clips = np.flatnonzero(unlabelled)
    bins = np.ones(len(unlabelled), np.int64)
    for clip in clips:
        for axis in range(3):
            bins[clip] *= -(-shard.sizes[clip, axis] // bin_size[axis])
    columns = max(_COLUMNS, bins.max())
    row_of = np.cumsum(overlays.needed) - 1
    table_rows = np.empty(tables.shifts.shape[1], np.float32)
    for word in range(len(top)):
        table_rows[tables.starts[word] : tables.starts[word + 1]] = row_of[word]
    by_word = np.empty((row_of[-1] + 1, columns + 16), np.int32)
    by_overlay = np.zeros((BLOCK, columns + 16), np.int32)
    nothing, master = np.zeros(columns, np.int32), np.empty(columns, np.int32)
    batch = np.empty(2 * _BATCH, np.int32)
    sums = np.zeros(len(overlays.move_starts) - 1, np.int64)
    column_of = np.zeros(len(unlabelled), np.int64)

    done = 0
    while done < len(clips):
        count = used = 0
        while done + count < len(clips) and used + bins[clips[done + count]] <= columns:
            column_of[clips[done + count]] = used
            used += bins[clips[done + count]]
            count += 1
        group = clips[done : done + count]
        done += count

        by_word[:] = 0
        for clip in group:
            _count_votes(
                shard, clip, bin_size, overlays.needed, tables.starts, tables.shifts, table_rows,
                by_word, column_of[clip], batch,
            )  # fmt: skip
        _overlay(nothing, by_word, row_of, np.flatnonzero(top), master)

        for block, entry_starts in enumerate(overlays.entry_starts):
            members = range(block * BLOCK, min((block + 1) * BLOCK, len(sums)))
            for overlay in members:
                moves = overlays.moves[overlays.move_starts[overlay] : overlays.move_starts[overlay + 1]]
                _overlay(master, by_word, row_of, moves, by_overlay[overlay % BLOCK, :columns])
            for clip in group:
                _count_votes(
                    shard, clip, bin_size, overlays.needed, entry_starts, overlays.shifts, overlays.owners,
                    by_overlay, column_of[clip], batch,
                )  # fmt: skip
                for overlay in members:
                    sums[overlay] += _certainty(by_overlay[overlay % BLOCK], column_of[clip], bins[clip])
    return sums
