"""What happened in the footage, and what a search came up with."""

from dataclasses import dataclass
from datetime import datetime

from nextclip.values.labels import Box

PERSON, DETECTOR = "person", "detector"


@dataclass(frozen=True)
class Event:
    """One occurrence of a label: a person's action where someone watched, and the detector's elsewhere."""

    video: str
    video_id: str
    label: str
    start_frame: int
    end_frame: int
    start_seconds: float
    end_seconds: float
    clock_time: datetime | None
    """Of its start, if the file's name or tags say when it was recorded."""
    box: Box | None
    score: float
    """The chance that it is right; 1 for a person's."""
    source: str
    """ "person" or "detector"."""
    completed: bool = False
    """A person saw part of it, and the detector gave the rest."""
    cut: bool = False
    """It runs up to the edge of what was watched, and may go on."""
    conflict: bool = False
    """People disagree about it."""


@dataclass(frozen=True)
class Match:
    """A span that fits a search."""

    video: str
    video_id: str
    width: int
    height: int
    """The video's."""
    start_frame: int
    end_frame: int
    start_seconds: float
    end_seconds: float
    box: Box | None
    score: float
    """Higher is more alike. It is not a chance."""
