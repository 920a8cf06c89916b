"""What there is to export about one video or clip. Every writer takes a list of these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from nextclip.formats.library import Footage
from nextclip.formats.paths import Point
from nextclip.values.detections import Detection
from nextclip.values.labels import Box
from nextclip.values.viewings import Viewing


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

    @property
    def labels(self) -> list[str]:
        named = [*self.asked, *(label for label, _ in self.viewings)]
        return sorted({*named, *(t.label for t in self.tracks), *(found.label for found in self.detections)})
