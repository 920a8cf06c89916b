"""A label's figures for the whole pool, and for its parts."""

from dataclasses import dataclass
from datetime import datetime

from nextclip.values.events import Event
from nextclip.values.status import Interval

FOUND, NONE_FOUND, NOT_WATCHED, UNREADABLE = "found", "none found", "not watched", "could not be read"
PAGE = "report.html"


@dataclass(frozen=True)
class Recording:
    """What a report's tables and pictures are made from. Times are in seconds."""

    name: str
    seconds: float = 0.0
    watched: tuple[tuple[float, float], ...] = ()
    events: tuple[Event, ...] = ()
    clock_time: datetime | None = None
    problem: str = ""
    """Why it could not be read, or not all of it."""
    video_id: str = ""


@dataclass(frozen=True)
class Row:
    """The events of one recording, folder or bin of time."""

    name: str
    status: str
    """ "found"; "none found" by people who watched all of it; "not watched", with no event from the
    detector either; or "could not be read"."""
    seconds: float
    """Of footage."""
    seconds_watched: float
    events: int
    by_people: int
    event_seconds: float
    """While at least one event lasts."""
    median_seconds: float | None
    longest_seconds: float | None
    """Of one event."""
    count: Interval | None = None
    """For a folder: how many there truly are."""
    clock_time: datetime | None = None
    """For a recording: when it starts."""
    note: str = ""
    """Why it could not be read."""


@dataclass(frozen=True)
class Draw:
    """A clip that an audit drew."""

    video: str
    start_frame: int
    end_frame: int
    chance: float
    """That it had at that draw."""
    actions: int | None
    """That start in it; None while it has no answer."""


@dataclass(frozen=True)
class Report:
    label: str
    count: Interval
    """The actions in the whole pool, found or not."""
    seconds: Interval
    """The sum of their lengths."""
    recall: Interval
    precision: Interval
    """Of the list that `events` gives."""
    false_alarms_per_hour: Interval
    """In the footage that nobody has watched."""
    threshold: float
    """The least score of the detector's events."""
    audited_clips: int
    """With none, the intervals say only what is possible."""
    method: str
    """A paragraph for a paper."""
    advice: str
    total: Row
    recordings: tuple[Row, ...]
    folders: tuple[Row, ...]
    bins: tuple[Row, ...]
    """By the clock if every recording has a clock time, and otherwise by the time into each recording."""
    draws: tuple[Draw, ...]
