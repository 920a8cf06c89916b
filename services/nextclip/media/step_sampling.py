"""The frames that a player would show every second tick, less the stretches in which nothing changes."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from al_core.arrays import Ints
from al_core.features.changes import Reference, change_size
from al_core.features.focus import SAMPLES_PER_STEP
from al_core.features.step_values import STEP_TICKS
from nextclip.media.decoding import Frame
from nextclip.media.scaling import Scaler
from nextclip.values.parts import Span
from nextclip.values.timeline import Timeline

_SAMPLE_TICKS = STEP_TICKS // SAMPLES_PER_STEP
_STEPS_AFTER = 2  # kept after a change, so that the last that is kept shows the stillness that follows


def sampled_frames(timeline: Timeline, span: Span) -> Ints:
    """The frame of each of the span's samples, and of the one after them if the video goes on."""
    end = min(span.end_step * STEP_TICKS + 1, int(timeline.ticks[-1]))
    ticks = np.arange(span.first_step * STEP_TICKS, end, _SAMPLE_TICKS)
    return np.searchsorted(timeline.ticks[:-1], ticks, side="right") - 1


def in_steps(frames: Iterable[Frame], sampled: Ints) -> Iterator[list[Frame]]:
    """Each step's samples. `frames` holds each of the `sampled` ones once."""
    counts = np.unique(sampled, return_counts=True)[1].tolist()
    samples = itertools.chain.from_iterable(map(itertools.repeat, frames, counts))
    while step := list(itertools.islice(samples, SAMPLES_PER_STEP)):
        yield step


def worth_describing(steps: Iterable[list[Frame]]) -> Iterator[tuple[list[Frame], bool]]:
    """Each step, and whether it is the first or lies at or beside a change."""
    held: list[Frame] = []
    last_change = -_STEPS_AFTER
    for number, step in enumerate(steps):
        if not held:
            shown = step[0].shown
            grey = Scaler(shown, change_size(shown.width, shown.height), "gray")
            reference = Reference(grey(step[0].stored))
        latest = grey(step[-1].stored)
        earlier = (grey(frame.stored) for frame in step[:-1])
        changed = any(map(reference.differs_from, itertools.chain([latest], earlier)))
        if held:
            yield held, changed or number - 1 <= last_change + _STEPS_AFTER
        if changed:
            reference, last_change = Reference(latest), number
        held = step
    yield held, number <= last_change + _STEPS_AFTER
