"""The geometry of a report's charts. They are `WIDTH` units wide."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from nextclip.values.events import PERSON
from nextclip.values.reports import Recording

WIDTH = 1000
_MOST_LANES = 40
_LENGTH_BARS = 20


@dataclass
class Lane:
    """A line of the raster. Each list holds stretches as (x, width)."""

    name: str
    unreadable: bool = False
    footage: list[tuple[float, float]] = field(default_factory=list)
    watched: list[tuple[float, float]] = field(default_factory=list)
    detector: list[tuple[float, float]] = field(default_factory=list)
    person: list[tuple[float, float]] = field(default_factory=list)


def raster(recordings: Sequence[Recording]) -> tuple[list[Lane], float]:
    """A lane for each recording or, if they are many, for several end to end; and the seconds in a lane."""
    each = math.ceil(len(recordings) / _MOST_LANES) or 1
    groups = [recordings[first : first + each] for first in range(0, len(recordings), each)]
    span = max((sum(recording.seconds for recording in group) for group in groups), default=0) or 1
    return [_lane(group, WIDTH / span) for group in groups], span


def _lane(group: Sequence[Recording], scale: float) -> Lane:
    name = group[0].name + f" +{len(group) - 1}" * (len(group) > 1)
    lane, offset = Lane(name, not any(recording.seconds for recording in group)), 0.0
    for recording in group:
        kinds = [
            (lane.footage, [(0.0, recording.seconds)] if recording.seconds else []),
            (lane.watched, list(recording.watched)),
            (lane.person, [(e.start_seconds, e.end_seconds) for e in recording.events if e.source == PERSON]),
            (
                lane.detector,
                [(e.start_seconds, e.end_seconds) for e in recording.events if e.source != PERSON],
            ),
        ]
        for marks, spans in kinds:
            _mark(marks, ((scale * (offset + start), scale * (offset + end)) for start, end in spans))
        offset += recording.seconds
    return lane


def _mark(marks: list[tuple[float, float]], spans: Iterable[tuple[float, float]]) -> None:
    """The briefest event is still seen, and those that touch are drawn as one."""
    for start, end in spans:
        end = max(end, start + 1.5)
        if marks and start <= sum(marks[-1]):
            start, end = marks[-1][0], max(end, sum(marks.pop()))
        marks.append((round(start, 1), round(end - start, 1)))


def bout_lengths(recordings: Sequence[Recording]) -> list[tuple[float, float, int, int]]:
    """A histogram: each bar's shortest and longest length, its events, and those that people marked."""
    events = [event for recording in recordings for event in recording.events]
    lengths = np.array([event.end_seconds - event.start_seconds for event in events])
    if not events:
        return []
    edges = np.linspace(0, lengths.max() * 1.001, _LENGTH_BARS + 1)
    by_people = np.histogram(lengths[[event.source == PERSON for event in events]], edges)[0]
    return list(zip(edges[:-1], edges[1:], np.histogram(lengths, edges)[0], by_people, strict=True))
