"""Turns annotations into the windows that a detector is trained on. Positions are in steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from al_core.arrays import Floats, read_only
from al_core.detector.windows import Lengths, candidate_spans, length_costs, overlaps
from al_core.examples import Example
from al_core.features.step_values import STEP_TICKS

_LENGTH_STRENGTH = 0.12
_LENGTH_SPREAD = 0.3  # believed as if two actions had shown it
_NEGATIVES = 5  # windows taken from each watched clip
_MISS = 0.5  # a window that overlaps an action less than this is a negative


@dataclass(frozen=True)
class Taught:
    """The training windows of one watched stretch of a clip."""

    stretch: tuple[float, float]
    positive: bool
    spans: Floats
    """(windows, 2): the actions first, then the negatives."""
    actions: int


def usual_length(examples: Sequence[Example]) -> Lengths:
    ticks = [action.end - action.start for example in examples for action in example.actions]
    if not ticks:
        return Lengths(float(np.log(8)), 1.0, _LENGTH_STRENGTH)
    logs = np.log(np.maximum(np.array(ticks) / STEP_TICKS, 2))
    centre = float(np.median(logs))
    variance = (((logs - centre) ** 2).sum() + 2 * _LENGTH_SPREAD**2) / (len(logs) + 2)
    return Lengths(centre, max(float(np.sqrt(variance)), 0.2), _LENGTH_STRENGTH)


def taught_by(example: Example, lengths: Lengths) -> Iterator[Taught]:
    """Negatives come only from what was watched. An action that crosses clips is taught once, whole."""
    length, steps = example.features.length, len(example.features.steps)

    if not steps:
        return

    def in_steps(start: int, end: int) -> tuple[float, float]:
        # At least one step long. The last step stands for whatever is left of the video.
        last = steps if end >= length else min(max(end / STEP_TICKS, 1), steps)
        return min(start / STEP_TICKS, last - 1), last

    ticks = np.array([(action.start, action.end) for action in example.actions]).reshape(-1, 2)
    actions = np.array([in_steps(*span) for span in ticks.tolist()]).reshape(-1, 2)
    untaught = np.ones(len(actions), np.bool_)
    for start, end in example.watched:
        touching = (ticks[:, 0] < end) & (ticks[:, 1] > start)
        shown, stretch = actions[touching & untaught], in_steps(start, end)
        untaught &= ~touching
        spans = np.concatenate([shown, _misses(*stretch, actions[touching], lengths)])
        if len(spans):
            yield Taught(stretch, bool(touching.any()), read_only(spans.astype(np.float32)), len(shown))


def _misses(start: float, end: float, actions: Floats, lengths: Lengths) -> Floats:
    """Windows of a likely length, spread over a watched stretch, that are not the action."""
    steps = max(round(end - start), 1)
    spans = candidate_spans(steps)
    costs = length_costs(spans, steps, lengths)
    spans = start + spans * ((end - start) / steps)
    if len(actions):
        # Beside an action, a window that is too long or too short is as instructive as one out of place.
        seen = actions.clip(start, end)
        likely = (costs < costs.min() + 2 * lengths.strength) & (overlaps(spans, seen).max(axis=1) < _MISS)
    else:
        likely = costs <= costs.min() + lengths.strength / 2
    spans = spans[likely]
    count = min(_NEGATIVES, len(spans))
    return np.asarray(spans[((np.arange(count) + 0.5) * len(spans) / max(count, 1)).astype(np.intp)])
