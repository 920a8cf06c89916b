"""The calls that list, renew and end leases."""

from dataclasses import dataclass
from datetime import datetime

from nextclip.values.calls import Done, Request
from nextclip.values.tasks import HeldClip


@dataclass(frozen=True)
class HeldClips:
    leases: tuple[HeldClip, ...]


@dataclass(frozen=True)
class ListLeasesRequest(Request[HeldClips]):
    pass


@dataclass(frozen=True)
class ReleaseLeasesRequest(Request[HeldClips]):
    tasks: tuple[str, ...] = ()
    annotator: str | None = None
    everyone: bool = False


@dataclass(frozen=True)
class SkipRequest(Request[Done], role="annotator"):
    task: str


@dataclass(frozen=True)
class UnskipRequest(Request[Done], role="annotator"):
    task: str


@dataclass(frozen=True)
class ReleaseRequest(Request[Done], role="annotator"):
    task: str


@dataclass(frozen=True)
class Lease:
    expire_time: datetime


@dataclass(frozen=True)
class RenewRequest(Request[Lease], role="annotator"):
    task: str
