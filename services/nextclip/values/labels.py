"""The values that users send and receive.

Frames are 0-based and counted from the start of the video; spans are half-open. Boxes are in pixels
of the picture as a player shows it.
"""

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, SupportsIndex

from nextclip.values.errors import InvalidArgument


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def of(numbers: Sequence[float | str]) -> "Box":
        """A box from any four numbers, provided that they make one."""
        try:
            box = Box(*(float(number) for number in numbers))
        except (TypeError, ValueError):
            raise InvalidArgument(f"A box is four numbers (x, y, w, h), not {numbers!r}.") from None
        if not all(map(math.isfinite, box)) or box.w <= 0 or box.h <= 0:
            raise InvalidArgument(f"The box {box} needs finite numbers, and a width and height above 0.")
        return box

    def __str__(self) -> str:
        return "({:g}, {:g}, {:g}, {:g})".format(*self)


def frame_number(value: SupportsIndex) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise InvalidArgument(f"A frame is a whole number, not {value!r}.") from None


def track_id(track: SupportsIndex) -> int:
    try:
        return operator.index(track)
    except TypeError:
        raise InvalidArgument(f"A track is what `project.track` returns, or its id, not {track!r}.") from None


@dataclass(frozen=True, init=False)
class Action:
    """One instance of a label: the frames from `start_frame` up to, but not including, `end_frame`."""

    start_frame: int
    end_frame: int
    box: Box | None
    """Where it happens, over its whole span."""
    track: int | None
    """The track that gives its box on each frame. `box` then holds all of those, and follows the track."""

    def __init__(
        self,
        start_frame: int,
        end_frame: int,
        box: Sequence[float] | None = None,
        track: SupportsIndex | None = None,
    ) -> None:
        object.__setattr__(self, "track", None if track is None else track_id(track))
        object.__setattr__(self, "start_frame", frame_number(start_frame))
        object.__setattr__(self, "end_frame", frame_number(end_frame))
        object.__setattr__(self, "box", None if box is None else Box.of(box))
        if self.end_frame <= self.start_frame:
            raise InvalidArgument(
                f"The span {start_frame}:{end_frame} holds no frame: its end is the frame after its last."
            )


@dataclass(frozen=True)
class Annotation:
    """One answer, as it was given: every action of `label` in the frames watched."""

    id: int
    video: str
    label: str
    watched_start: int
    watched_end: int
    actions: tuple[Action, ...]
    annotator: str
    create_time: datetime
    withdrawn: bool
    conflict: bool
    """It came after its lease ran out, and differs from an answer given meanwhile."""


@dataclass(frozen=True)
class Receipt:
    """Proof that a change is stored."""

    version: int
    """A ranking of this version or later has learned from the change."""
    annotations: tuple[Annotation, ...]


@dataclass(frozen=True)
class Watched:
    """What holds now for one label in one unbroken stretch of watched frames."""

    video: str
    label: str
    watched_start: int
    watched_end: int
    whole_video: bool
    actions: tuple[Action, ...]
