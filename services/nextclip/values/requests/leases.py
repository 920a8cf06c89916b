"""The calls with which an admin sees who holds which clips, and frees them."""

from dataclasses import dataclass

from nextclip.values.calls import Request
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
