"""What there is to export about one video or clip. Every writer takes a list of these."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from nextclip.formats.library import Footage, without_ending
from nextclip.formats.paths import Point
from nextclip.values.detections import Detection
from nextclip.values.labels import Action, Box
from nextclip.values.viewings import Viewing


class Entry(NamedTuple):
    """An action, a detection or an event."""

    label: str
    start_frame: int
    end_frame: int
    box: Box | None = None
    score: float | None = None
    """Only a person's action has none, so that nothing else is ever imported as a label unasked."""
    source: str = ""
    """Of an event: "person" or "detector"."""
    conflict: bool = False
    cut: bool = False

    @staticmethod
    def of(label: str, span: Action | Detection) -> "Entry":
        if isinstance(span, Detection):
            return Entry(label, span.start_frame, span.end_frame, span.box, span.score)
        return Entry(label, span.start_frame, span.end_frame, span.box, conflict=span.conflict)

    @property
    def marks(self) -> dict[str, float | str | bool]:
        """What it has besides its label, span and box."""
        marks: dict[str, float | str | bool] = {} if self.score is None else {"score": self.score}
        return marks | {
            name: getattr(self, name) for name in ("source", "conflict", "cut") if getattr(self, name)
        }


@dataclass
class SheetTrack:
    label: str
    start: int
    end: int
    key_frames: dict[int, Box | None]
    follow: Callable[[], Sequence[Box | None]]
    """Runs the tracker, for a box or None on each frame from `start` up to `end`."""
    every_frame: bool = False
    """Mark the tracker's boxes as key frames too."""

    @cached_property
    def points(self) -> list[Point]:
        return [
            Point(frame, self.key_frames[frame])
            if frame in self.key_frames
            else Point(frame, box and Box(*(round(side, 2) for side in box)), self.every_frame)
            for frame, box in enumerate(self.follow(), self.start)
        ]


@dataclass
class Sheet:
    video: Footage
    start: int
    end: int
    """All of the video, unless it is a clip to label next."""
    viewings: list[tuple[str, Viewing]] = field(default_factory=list)
    tracks: list[SheetTrack] = field(default_factory=list)
    detections: list[Detection] = field(default_factory=list)
    asked: tuple[str, ...] = ()
    reason: str = ""
    """For a clip to label next: what to look for, and why there."""
    events: list[Entry] = field(default_factory=list)
    file: str = ""
    """Where whoever added the video has it."""
    original: Callable[[], Path] = Path
    """Fetches the video."""
    recording: str = ""
    split: str = ""
    """In a training set: what it must stay with, and its side."""
    failure: str = ""
    """Why its pictures could not be had."""

    @property
    def actions(self) -> list[Entry]:
        return [Entry.of(label, action) for label, viewing in self.viewings for action in viewing.actions]

    @property
    def scored(self) -> list[Entry]:
        return [*(Entry.of(found.label, found) for found in self.detections), *self.events]

    @property
    def entries(self) -> list[Entry]:
        return self.actions + self.scored

    @property
    def watched(self) -> list[tuple[str, int, int]]:
        return [(label, viewing.start, viewing.end) for label, viewing in self.viewings]

    @property
    def labels(self) -> list[str]:
        named = [*self.asked, *(label for label, _ in self.viewings), *(entry.label for entry in self.scored)]
        return sorted({*named, *(track.label for track in self.tracks)})

    @property
    def rate(self) -> float:
        """Frames a second, on average."""
        return round(self.video.row.frames / float(self.video.seconds[-1] - self.video.seconds[0]), 4) or 1

    @property
    def whole_picture(self) -> Box:
        return Box(0, 0, self.video.row.width, self.video.row.height)


def labels_of(sheets: Sequence[Sheet]) -> list[str]:
    return sorted({label for sheet in sheets for label in sheet.labels})


def stems(sheets: Sequence[Sheet]) -> list[tuple[str, Sheet]]:
    """Each with a name for its file: its video's, with the ending only if another has the same stem."""
    names = {sheet.video.name for sheet in sheets}
    shared = Counter(without_ending(name).casefold() for name in names)
    short = {name: without_ending(name) for name in names if shared[without_ending(name).casefold()] == 1}
    return [(short.get(sheet.video.name, sheet.video.name), sheet) for sheet in sheets]
