"""A project's tie to one on a labelling platform."""

from dataclasses import dataclass
from datetime import datetime

PLATFORMS = ("label-studio", "cvat")


@dataclass(frozen=True)
class Link:
    """How a link stands. It never holds the platform's token."""

    id: int
    platform: str
    url: str
    remote_project: int
    labels: tuple[str, ...]
    """Empty for all of the platform project's."""
    ahead: int
    waiting: int
    answered: int
    skipped: int
    """Counts of the platform's tasks."""
    sync_time: datetime | None
    problem: str
    """Why the last sync, or one of its tasks, failed."""
