"""The calls that list and settle conflicts."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.labels import Conflict, Receipt


@dataclass(frozen=True)
class ConflictPage:
    conflicts: tuple[Conflict, ...]
    next_page_token: str
    total: int


@dataclass(frozen=True)
class ListConflictsRequest(Request[ConflictPage], role="annotator"):
    label: str = ""
    video: str = ""
    page_size: int = 0
    page_token: str = ""


@dataclass(frozen=True)
class SettleRequest(Request[Receipt], role="annotator"):
    conflict: int
    keep: tuple[int, ...]
    annotator: str = ""
    request_id: str = ""
