"""Work that the coordinator does, and what an operator sees of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from nextclip.values.progress import Progress
from nextclip.values.videos import AddReport

JobKind = Literal["rank", "add", "index", "call"]
CANCELLED = "The operation was cancelled."


class Cancelled(Exception):
    """Someone has asked for the operation to stop."""


class Job(NamedTuple):
    """It names its subject and carries nothing else, so doing it twice changes nothing."""

    project: str
    kind: JobKind
    subject: int
    """The id of the ranking to bring up to date, the operation to finish or the call to answer."""


@dataclass(frozen=True)
class DeadJob:
    """A job that failed each time, and is not tried again until someone asks."""

    kind: str
    subject: int
    attempts: int
    error: str
    update_time: datetime


@dataclass(frozen=True)
class Operation:
    """Long work, which goes on whether or not anyone is watching."""

    id: int
    progress: Progress
    report: AddReport | None
    """Set once it is done."""
    error: str
    """Set if it was cancelled, or its job is dead."""
    create_time: datetime
