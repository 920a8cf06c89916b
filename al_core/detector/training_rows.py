"""Turns annotations into the windows that the whole picture is trained on. Positions are in steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from al_core.arrays import Floats, read_only
from al_core.detector import constants
from al_core.detector.windows import Lengths, candidate_spans, length_costs, overlaps
from al_core.examples import Example
from al_core.features.step_values import STEP_TICKS

PIECE = 8
"""A steady action is learned and found in pieces of this many steps."""

_LENGTH_SPREAD = 0.3  # believed as if two actions had shown it
_NEGATIVES = 5  # windows taken from each watched clip
_MISS = 0.5  # a window that overlaps an action less than this is a negative
_STEADY_STEPS = 36  # nearly ten seconds


@dataclass(frozen=True)
class TrainingWindows:
    """Those of one watched stretch of a clip."""

    stretch: tuple[float, float]
    positive: bool
    spans: Floats
    """(windows, 2): the actions first, then the negatives."""
    actions: int


def action_steps(examples: Sequence[Example]) -> Floats:
    return np.array([(a.end - a.start) / STEP_TICKS for example in examples for a in example.actions])


def inner_share(examples: Sequence[Example]) -> float:
    """The share of the actions that do not fill their video: only those have ends to be learned."""
    lengths = [(a.end - a.start) / e.features.length for e in examples for a in e.actions]
    return sum(length < 0.9 for length in lengths) / max(len(lengths), 1)


def is_steady(examples: Sequence[Example]) -> bool:
    """Whether the action is a state, such as grooming, of which every few seconds are an example."""
    lengths = action_steps(examples)
    return bool(len(lengths) and (lengths >= _STEADY_STEPS).mean() >= 0.25)


def usual_length(examples: Sequence[Example]) -> Lengths:
    strength, most = constants.LENGTH_STRENGTH, constants.MOST_LENGTH_COST
    if is_steady(examples):
        return Lengths(float(np.log(PIECE)), 0.2, strength, np.inf)
    if not len(lengths := action_steps(examples)):
        return Lengths(float(np.log(PIECE)), 1.0, strength, most)
    logs = np.log(np.maximum(lengths, 2))
    centre = float(np.median(logs))
    variance = (((logs - centre) ** 2).sum() + 2 * _LENGTH_SPREAD**2) / (len(logs) + 2)
    return Lengths(centre, max(float(np.sqrt(variance)), 0.2), strength, most)


def training_windows(example: Example, lengths: Lengths, steady: bool = False) -> Iterator[TrainingWindows]:
    """Negatives come only from what was watched. An action that crosses clips is given once, whole."""
    length, steps = example.features.length, len(example.features.steps)

    if not steps:
        return

    def in_steps(start: int, end: int) -> tuple[float, float]:
        # At least two steps long, as candidates are. The last step stands for whatever is left of the video.
        first, last = start / STEP_TICKS, steps if end >= length else end / STEP_TICKS
        last = min(max(last, (first + last) / 2 + 1, 2), steps)
        return max(min(first, last - 2), 0), last

    ticks = np.array([(action.start, action.end) for action in example.actions]).reshape(-1, 2)
    actions = np.array([in_steps(*span) for span in ticks.tolist()]).reshape(-1, 2)
    unused = np.ones(len(actions), np.bool_)
    for start, end in example.watched:
        touching, stretch = (ticks[:, 0] < end) & (ticks[:, 1] > start), in_steps(start, end)
        if steady:
            shown, misses = _pieces(*stretch, actions[touching])
        else:
            shown, misses = actions[touching & unused], _misses(*stretch, actions[touching], lengths)
        unused &= ~touching
        if len(spans := np.concatenate([shown, misses]).astype(np.float32)):
            yield TrainingWindows(stretch, bool(touching.any()), read_only(spans), len(shown))


def _spread_out(spans: Floats, most: int) -> Floats:
    count = min(most, len(spans))
    return np.asarray(spans[((np.arange(count) + 0.5) * len(spans) / max(count, 1)).astype(np.intp)])


def _misses(start: float, end: float, actions: Floats, lengths: Lengths) -> Floats:
    """Windows of a likely length, spread over a watched stretch, that are not the action."""
    steps = max(round(end - start), 1)
    spans = candidate_spans(steps)
    costs = length_costs(spans, steps, lengths._replace(most=np.inf))
    spans = start + spans * ((end - start) / steps)
    if len(actions):
        # Beside an action, a window that is too long or too short is as instructive as one out of place.
        shared = overlaps(spans, actions.clip(start, end)).max(axis=1)
        likely = (costs < costs.min() + 2 * lengths.strength) & (shared < _MISS)
    else:
        likely = costs <= costs.min() + lengths.strength / 2
    return _spread_out(spans[likely], _NEGATIVES)


def _pieces(start: float, end: float, actions: Floats) -> tuple[Floats, Floats]:
    """The pieces of a watched stretch that lie in an action, and those that lie outside all."""
    length = min(PIECE, end - start)
    firsts = np.linspace(start, end - length, 1 + int(2 * (end - start - length) / length))
    pieces = np.column_stack([firsts, firsts + length])
    shared = np.minimum(pieces[:, 1:], actions[:, 1]) - np.maximum(pieces[:, :1], actions[:, 0])
    inside = shared.clip(0).sum(axis=1) / length
    shown = pieces[inside > 0.75] if (inside > 0.75).any() else actions.clip(start, end)
    return _spread_out(shown[shown[:, 1] > shown[:, 0]], _NEGATIVES), _spread_out(
        pieces[inside < 0.25], _NEGATIVES
    )
