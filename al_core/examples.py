"""What the methods are given: a video's features, and what is known about it.

Positions are in working pixels and ticks (see `al_core.features.working_scale`).
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from al_core.arrays import Floats, Ints
from al_core.features.step_values import Steps


@dataclass(frozen=True, eq=False)
class Features:
    """The feature streams of a video, or of a clip cut from one."""

    width: int
    height: int
    length: int
    points: Ints
    """(n, 3) int32: x, y and tick of each interest point, in order of time."""
    words: Ints
    """(n, 2) int16: its HOG word and its HOF word."""
    steps: Steps = field(default_factory=Steps.none)
    """What the learned detector reads. The thesis's detector needs none."""

    def between(self, start: int, end: int) -> "Features":
        """The ticks from `start` up to `end`, counted from 0."""
        first, last = np.searchsorted(self.points[:, 2], np.array([start, end], np.int32))
        points = self.points[first:last]
        if start:
            points = points - np.array([0, 0, start], np.int32)
        steps = self.steps.between(start, end)
        return replace(self, length=end - start, points=points, words=self.words[first:last], steps=steps)


@dataclass(frozen=True)
class Volume:
    """A half-open span of ticks, and a box (left, top, right, bottom), also half-open, if one is known."""

    start: int
    end: int
    box: tuple[int, int, int, int] | None = None


@dataclass(frozen=True)
class Found:
    """A place where a detector believes that the action happens."""

    volume: Volume
    score: float
    """The chance that it is a true action."""
    path: tuple[tuple[float, ...], ...] = ()
    """Where the actor is: a tick, left, top, right and bottom for each step. May be empty."""

    def boxes_at(self, ticks: Floats) -> Floats:
        """(ticks, 4), along the path."""
        points = np.array(self.path)
        return np.column_stack([np.interp(ticks, points[:, 0], side) for side in points[:, 1:].T])


@dataclass(frozen=True)
class Example:
    """What is known of one label in one video."""

    features: Features
    """Of the whole video."""
    watched: tuple[tuple[int, int], ...]
    """Spans of ticks that someone watched, each within one clip. Other ticks are unknown."""
    actions: tuple[Volume, ...]

    def only(self, watched: Sequence[tuple[int, int]]) -> "Example":
        """As if only these spans had been watched."""
        actions = (a for a in self.actions if any(a.start < end and start < a.end for start, end in watched))
        return Example(self.features, tuple(watched), tuple(actions))

    @property
    def negatives(self) -> list[tuple[int, int]]:
        """The watched spans that no action touches."""
        return [
            (start, end)
            for start, end in self.watched
            if not any(action.start < end and start < action.end for action in self.actions)
        ]
