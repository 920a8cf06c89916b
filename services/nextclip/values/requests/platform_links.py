"""The calls that tie a project to one on a labelling platform."""

from dataclasses import dataclass, field

from nextclip.values.calls import Done, Request
from nextclip.values.links import Link


@dataclass(frozen=True)
class OneLink:
    link: Link


@dataclass(frozen=True)
class Links:
    links: tuple[Link, ...]


@dataclass(frozen=True)
class CreateLinkRequest(Request[OneLink]):
    platform: str
    url: str
    remote_project: int
    token: str = field(repr=False)
    labels: tuple[str, ...] = ()
    ahead: int = 0
    callback: str = ""
    assignees: tuple[str, ...] = ()


@dataclass(frozen=True)
class ListLinksRequest(Request[Links]):
    pass


@dataclass(frozen=True)
class DeleteLinkRequest(Request[Done]):
    link: int
