"""Candidate spans, what each looks like, and the votes that steps cast for them.

A window is described by blocks. Each block is one stream seen through one temporal shape: its mean, how
its end differs from its start, and so on. The shapes are linear in the steps, so a window's score is a
sum of votes, each step's vote depending on where in or beside the window it lies. Running totals make
that sum cost the same for any length. Positions here are in steps, and need not be whole.
"""

from functools import lru_cache
from typing import NamedTuple

import numba
import numpy as np

from al_core.arrays import Floats, Ints, kernel, read_only

MEAN, TREND, PEAK, ONSET, ENDING = range(5)
"""The shapes: the window's mean; its last third less its first; its middle less both; its mean less what
comes before; and its mean less what comes after."""

_SHORT_LENGTHS = (2, 3, 4, 5, 6, 8, 11, 16)
_GROWTH = 2**0.5
_BIAS = 0.03**0.5


class Blocks(NamedTuple):
    shapes: Ints
    columns: Ints
    """Each block's first column in the steps."""
    starts: Ints
    """(blocks + 1,): each block's place in a description. One constant follows the last."""
    weights: Floats
    """The length that each block is scaled to."""
    faint: Floats
    """A block whose squared length is below this is mostly noise, and is not scaled up in full."""

    def check(self, columns: int, weights: tuple[int, ...]) -> None:
        """Raise ValueError unless the blocks fit steps of this width and weights of this shape."""
        sizes = np.diff(self.starts)
        fits = (
            {part.shape for part in (self.shapes, self.columns, self.weights, self.faint)} == {(sizes.size,)}
            and all(part.dtype == np.int64 for part in (self.shapes, self.columns, self.starts))
            and (self.starts[0], weights) == (0, (self.starts[-1] + 1,))
            and np.isin(self.shapes, range(ENDING + 1)).all()
            and ((sizes > 0) & (self.columns >= 0) & (self.columns <= columns - sizes)).all()
        )
        if not fits:
            raise ValueError("the detector's parts do not fit together")


class Lengths(NamedTuple):
    """A log-normal belief about how long the action lasts."""

    centre: float
    spread: float
    strength: float


class Scanned(NamedTuple):
    """A video or clip, ready to be voted on."""

    totals: Floats
    """(steps + 1, columns) float32: the running total of its encoded steps."""
    spans: Floats
    """(windows, 2) float32."""
    scales: Floats
    """(windows, blocks) float32: what each block is multiplied by."""

    @staticmethod
    def of(totals: Floats, blocks: Blocks) -> "Scanned":
        spans = candidate_spans(len(totals) - 1)
        return Scanned(totals, spans, read_only(_scales(totals, spans, blocks)))


@lru_cache(maxsize=256)
def candidate_spans(steps: int) -> Floats:
    """(windows, 2): many lengths, each slid along by a quarter of itself or one step; then the whole."""
    lengths = list(_SHORT_LENGTHS)
    while lengths[-1] < steps:
        lengths.append(round(lengths[-1] * _GROWTH))
    spans = [np.array([[0.0, steps]])]
    for length in (length for length in lengths if length < steps):
        starts = np.linspace(0, steps - length, int(np.ceil((steps - length) / max(1, length / 4))) + 1)
        spans.insert(-1, np.stack([starts, starts + length], axis=1))
    return read_only(np.concatenate(spans).astype(np.float32))


@kernel
def _shapes(totals: Floats, start: float, end: float, marks: Floats, out: Floats) -> None:
    """Fill `out` (5, columns) for one window. `marks` (6, columns) is scratch space."""
    steps, length = len(totals) - 1, end - start
    beside = max(length / 2, 2.0)
    before, after = min(beside, start), min(beside, steps - end)
    for mark, place in enumerate(
        (start - before, start + 0.0, start + length / 3, end - length / 3, end + 0.0, end + after)
    ):
        row = min(int(place), steps - 1)
        part = np.float32(place - row)
        for column in range(totals.shape[1]):
            marks[mark, column] = totals[row, column] + part * (totals[row + 1, column] - totals[row, column])
    each, outside = np.float32(1 / length), np.float32(1 / beside)
    lead, tail = np.float32(before), np.float32(after)
    for column in range(totals.shape[1]):
        mean = (marks[4, column] - marks[1, column]) * each
        first = (marks[2, column] - marks[1, column]) * each * np.float32(3)
        last = (marks[4, column] - marks[3, column]) * each * np.float32(3)
        out[MEAN, column] = mean
        out[TREND, column] = last - first
        out[PEAK, column] = np.float32(3) * mean - np.float32(1.5) * (first + last)
        # At the edge of a video there is less beside the window, and the contrast fades to nothing.
        out[ONSET, column] = (mean * lead - (marks[1, column] - marks[0, column])) * outside
        out[ENDING, column] = (mean * tail - (marks[5, column] - marks[4, column])) * outside


@numba.njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})  # type: ignore[untyped-decorator]
def _dot(left: Floats, right: Floats) -> float:
    total = np.float32(0)
    for index in range(len(left)):
        total += left[index] * right[index]
    return total  # type: ignore[return-value]


@kernel
def _block(shapes: Floats, blocks: Blocks, block: int) -> tuple[Floats, float]:
    """One block of a window, and its scale."""
    first = blocks.columns[block]
    values = shapes[blocks.shapes[block], first : first + blocks.starts[block + 1] - blocks.starts[block]]
    return values, blocks.weights[block] / np.sqrt(_dot(values, values) + blocks.faint[block])


@kernel
def _scales(totals: Floats, spans: Floats, blocks: Blocks) -> Floats:
    marks, shapes = np.empty((6, totals.shape[1]), np.float32), np.empty((5, totals.shape[1]), np.float32)
    scales = np.empty((len(spans), len(blocks.shapes)), np.float32)
    for window in range(len(spans)):
        _shapes(totals, spans[window, 0], spans[window, 1], marks, shapes)
        for block in range(len(blocks.shapes)):
            scales[window, block] = _block(shapes, blocks, block)[1]
    return scales


@kernel
def describe(totals: Floats, spans: Floats, blocks: Blocks) -> Floats:
    """(windows, blocks.starts[-1] + 1) float32, each of about unit length."""
    marks, shapes = np.empty((6, totals.shape[1]), np.float32), np.empty((5, totals.shape[1]), np.float32)
    described = np.full((len(spans), blocks.starts[-1] + 1), _BIAS, np.float32)
    for window in range(len(spans)):
        _shapes(totals, spans[window, 0], spans[window, 1], marks, shapes)
        for block in range(len(blocks.shapes)):
            values, scale = _block(shapes, blocks, block)
            for index in range(len(values)):
                described[window, blocks.starts[block] + index] = values[index] * scale
    return described


@kernel
def length_costs(spans: Floats, steps: int, lengths: Lengths) -> Floats:
    """What each window loses for an unusual length. A whole clip may be a piece of a longer action."""
    costs = np.empty(len(spans), np.float32)
    for window in range(len(spans)):
        length = spans[window, 1] - spans[window, 0]
        unusual = (np.log(length) - lengths.centre) / lengths.spread
        cut_short = length >= steps and unusual < 0
        costs[window] = 0 if cut_short else lengths.strength * max(unusual**2 - 0.5, 0) / 2
    return costs


@kernel
def vote(clip: Scanned, blocks: Blocks, weights: Floats, lengths: Lengths) -> Floats:
    """(windows,): describe(...) @ weights less the length costs, without describing any window."""
    totals, count = clip.totals, len(blocks.shapes)
    votes = np.empty((len(totals), count), np.float32)
    for row in range(len(totals)):
        for block in range(count):
            first, start, end = blocks.columns[block], blocks.starts[block], blocks.starts[block + 1]
            votes[row, block] = _dot(totals[row, first : first + end - start], weights[start:end])
    marks, shapes = np.empty((6, count), np.float32), np.empty((5, count), np.float32)
    scores = np.float32(_BIAS * weights[-1]) - length_costs(clip.spans, len(totals) - 1, lengths)
    for window in range(len(scores)):
        _shapes(votes, clip.spans[window, 0], clip.spans[window, 1], marks, shapes)
        for block in range(count):
            scores[window] += shapes[blocks.shapes[block], block] * clip.scales[window, block]
    return scores


def overlaps(spans: Floats, others: Floats) -> Floats:
    """(spans, others): intersection over union."""
    shared = np.minimum(spans[:, 1:], others[:, 1]) - np.maximum(spans[:, :1], others[:, 0])
    shared = np.maximum(shared, 0)
    return np.asarray(shared / (np.diff(spans) + np.diff(others).T - shared))
