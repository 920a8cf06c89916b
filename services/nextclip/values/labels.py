"""The values that users send and receive.

Frames are 0-based and counted from the start of the video; spans are half-open. Boxes are in pixels
of the picture as a player shows it.
"""

import math
import operator
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, SupportsIndex

from nextclip.values.errors import InvalidArgument
from nextclip.values.text import counted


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


def label_key(name: str) -> str:
    """What the spellings of one label have in common."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removesuffix(".")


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
    box: Box | None = None
    """Where it happens, over its whole span."""
    track: int | None = None
    """The track that gives its box on each frame. `box` then holds all of those, and follows the track."""
    conflict: bool = field(default=False, compare=False, repr=False)
    """Set by the project: answers disagree about it. Until that is settled, it does not train."""

    def __init__(
        self,
        start_frame: int,
        end_frame: int,
        box: Sequence[float] | None = None,
        track: SupportsIndex | None = None,
        conflict: bool = False,
    ) -> None:
        object.__setattr__(self, "conflict", bool(conflict))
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
    """It disagrees with an earlier answer that its author had not seen, and that is not settled."""
    added: bool = False
    """Its actions were added: it says nothing about the frames between them."""
    replaced: bool = False
    """Later answers have replaced all of it."""
    source: str = ""
    """The file or platform that it came from."""
    version: int = 0
    """The project version at which it was stored, or last withdrawn or restored."""


@dataclass(frozen=True)
class Conflict:
    """Answers that disagree about the same frames, where neither author had seen the other's."""

    id: int
    """A conflict whose sides change gets a new one."""
    video: str
    label: str
    start_frame: int
    end_frame: int
    sides: tuple[Annotation, ...]
    """What each answer says of those frames, oldest first."""


@dataclass(frozen=True)
class Receipt:
    """Proof that a change is stored, and what it did to other answers. Each list ends at 1,000 items."""

    version: int
    """A ranking of this version or later has learned from the change."""
    annotations: tuple[Annotation, ...]
    replaced: tuple[Annotation, ...] = ()
    """The parts of other answers that no longer hold."""
    brought_back: tuple[Annotation, ...] = ()
    """The parts of other answers that hold again."""
    conflicts: tuple[Conflict, ...] = ()
    """Those that it made."""
    count: int = 0
    """How many annotations it stored, withdrew or restored."""
    summary: str = ""
    """What it did to other answers, in plain words."""


@dataclass(frozen=True)
class Watched:
    """What holds now for one label in one unbroken stretch of watched frames."""

    video: str
    label: str
    watched_start: int
    watched_end: int
    whole_video: bool
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Agreement:
    """How alike two people answered the clips that each labelled without seeing the other's answer."""

    clips: int
    kappa: float | None
    """Cohen's kappa over their frames. None if both gave every frame the same one answer."""
    matched_actions: int
    """Pairs of actions, one from each person, that share at least half of their frames."""
    actions: int
    """Those pairs, and the actions that only one person marked."""

    def __str__(self) -> str:
        clips = f"{counted(self.clips, 'clip')} labelled twice"
        if not self.actions:
            return f"{clips}, with no action in them"
        kappa = "" if self.kappa is None else f"kappa {self.kappa:.2f} by frame, "
        return f"{clips}: {kappa}{self.matched_actions:,} of {counted(self.actions, 'action')} matched"


@dataclass(frozen=True)
class Label:
    """A label, and how much uses it."""

    name: str
    actions: int
    answers: int
    """Those that are neither withdrawn nor replaced."""
    tracks: int
    conflicts: int
    agreement: Agreement | None
