"""The calls that tie a project to one on a labelling platform."""

from dataclasses import dataclass, field
from datetime import datetime

from nextclip.model.calls import Done, Request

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


@dataclass(frozen=True)
class OneLink:
    link: Link


@dataclass(frozen=True)
class Links:
    links: tuple[Link, ...]


@dataclass(frozen=True)
class CreateLinkRequest(Request[OneLink], handler="linking:create_link"):
    platform: str
    url: str
    remote_project: int
    token: str = field(repr=False)
    labels: tuple[str, ...] = ()
    ahead: int = 0
    callback: str = ""


@dataclass(frozen=True)
class ListLinksRequest(Request[Links], handler="linking:list_links"):
    pass


@dataclass(frozen=True)
class DeleteLinkRequest(Request[Done], handler="linking:delete_link"):
    link: int
