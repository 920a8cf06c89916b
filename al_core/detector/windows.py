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
    most: float = np.inf
    """Being long costs no more than this, so an action is found however slowly it is done."""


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
        scratch = np.empty((1, blocks.starts[-1]), np.float32)
        return Scanned(totals, spans, read_only(_describe(totals, spans, blocks, scratch)))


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
def _place(start: float, end: float, steps: int, marks: Floats, factors: Floats) -> None:
    """Each shape is a sum of the running total at six `marks`, times `factors` (shapes, marks)."""
    length = end - start
    beside = max(length / 2, 2.0)
    # At the edge of a video there is less beside the window, and the contrast fades to nothing.
    before, after = min(beside, start), min(beside, steps - end)
    marks[0], marks[1], marks[2] = start - before, start, start + length / 3
    marks[3], marks[4], marks[5] = end - length / 3, end, end + after
    each, outside = 1 / length, 1 / beside
    factors[MEAN, 1], factors[MEAN, 4] = -each, each
    factors[TREND, 1] = factors[TREND, 4] = 3 * each
    factors[TREND, 2] = factors[TREND, 3] = -3 * each
    factors[PEAK, 1], factors[PEAK, 4] = 1.5 * each, -1.5 * each
    factors[PEAK, 2], factors[PEAK, 3] = -4.5 * each, 4.5 * each
    lead, tail = before * each * outside, after * each * outside
    factors[ONSET, 0], factors[ONSET, 1], factors[ONSET, 4] = outside, -lead - outside, lead
    factors[ENDING, 1], factors[ENDING, 4], factors[ENDING, 5] = -tail, tail + outside, -outside


@numba.njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})  # type: ignore[untyped-decorator]
def _dot(left: Floats, right: Floats) -> float:
    total = np.float32(0)
    for index in range(len(left)):
        total += left[index] * right[index]
    return total  # type: ignore[return-value]


@kernel
def _describe(totals: Floats, spans: Floats, blocks: Blocks, described: Floats) -> Floats:
    """(windows, blocks): each block's scale. Fills `described`, which may be one row that is reused."""
    steps = len(totals) - 1
    marks, factors = np.empty(6, np.float32), np.zeros((5, 6), np.float32)
    at_marks = np.empty((6, totals.shape[1]), np.float32)
    scales = np.empty((len(spans), len(blocks.shapes)), np.float32)
    for window in range(len(spans)):
        _place(spans[window, 0], spans[window, 1], steps, marks, factors)
        origin = totals[
            int(spans[window, 0])
        ]  # totals grow large in a long video, and only differences count
        for mark in range(6):
            row = min(int(marks[mark]), steps - 1)
            part, lower, upper = marks[mark] - np.float32(row), totals[row], totals[row + 1]
            for column in range(totals.shape[1]):
                at_marks[mark, column] = (
                    lower[column] - origin[column] + part * (upper[column] - lower[column])
                )
        for block in range(len(blocks.shapes)):
            values = described[window % len(described), blocks.starts[block] : blocks.starts[block + 1]]
            values[:] = 0
            for mark in range(6):
                factor, source = factors[blocks.shapes[block], mark], at_marks[mark, blocks.columns[block] :]
                for index in range(len(values) if factor else 0):
                    values[index] += factor * source[index]
            scales[window, block] = blocks.weights[block] / np.sqrt(
                _dot(values, values) + blocks.faint[block]
            )
            values *= scales[window, block]
    return scales


@kernel
def describe(totals: Floats, spans: Floats, blocks: Blocks) -> Floats:
    """(windows, blocks.starts[-1] + 1) float32, each of about unit length."""
    described = np.full((len(spans), blocks.starts[-1] + 1), _BIAS, np.float32)
    _describe(totals, spans, blocks, described)
    return described


@kernel
def length_costs(spans: Floats, steps: int, lengths: Lengths) -> Floats:
    """What each window loses for an unusual length. A whole clip may be a piece of a longer action."""
    costs = np.empty(len(spans), np.float32)
    for window in range(len(spans)):
        length = spans[window, 1] - spans[window, 0]
        unusual = (np.log(length) - lengths.centre) / lengths.spread
        cost = lengths.strength * max(unusual**2 - 0.5, 0) / 2
        costs[window] = min(cost, lengths.most) if unusual > 0 else cost * (length < steps)
    return costs


@kernel
def vote(clip: Scanned, blocks: Blocks, weights: Floats) -> Floats:
    """(windows, labels): describe(...) @ weights.T, without describing any window."""
    totals, count, labels = clip.totals, len(blocks.shapes), len(weights)
    steps = len(totals) - 1
    votes = np.empty((count, len(totals), labels), np.float32)
    for block in range(count):
        first, start, end = blocks.columns[block], blocks.starts[block], blocks.starts[block + 1]
        for label in range(labels):
            own = weights[label, start:end]
            for row in range(len(totals)):
                votes[block, row, label] = _dot(totals[row, first : first + end - start], own)
    scores = np.empty((len(clip.spans), labels), np.float32)
    marks, factors = np.empty(6, np.float32), np.zeros((5, 6), np.float32)
    for window in range(len(scores)):
        _place(clip.spans[window, 0], clip.spans[window, 1], steps, marks, factors)
        for label in range(labels):
            scores[window, label] = _BIAS * weights[label, -1]
        for mark in range(6):
            row = min(int(marks[mark]), steps - 1)
            part = marks[mark] - np.float32(row)
            for block in range(count):
                factor = factors[blocks.shapes[block], mark] * clip.scales[window, block]
                if factor != 0:
                    lower, upper = factor - factor * part, factor * part
                    for label in range(labels):
                        scores[window, label] += (
                            lower * votes[block, row, label] + upper * votes[block, row + 1, label]
                        )
    return scores


def overlaps(spans: Floats, others: Floats) -> Floats:
    """(spans, others): intersection over union."""
    shared = np.minimum(spans[:, 1:], others[:, 1]) - np.maximum(spans[:, :1], others[:, 0])
    shared = np.maximum(shared, 0)
    return np.asarray(shared / (np.diff(spans) + np.diff(others).T - shared))
