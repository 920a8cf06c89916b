"""The calls that take answers back, and their inverse."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.labels import Receipt


@dataclass(frozen=True)
class WithdrawRequest(Request[Receipt], role="annotator"):
    annotation: int = 0
    request_id: str = ""
    annotations: tuple[int, ...] = ()


@dataclass(frozen=True)
class WithdrawManyRequest(Request[Receipt]):
    annotator: str = ""
    video: str = ""
    label: str = ""
    source: str = ""
    version: int = 0
    dry_run: bool = False
    request_id: str = ""


@dataclass(frozen=True)
class RestoreRequest(Request[Receipt], role="annotator"):
    annotations: tuple[int, ...] = ()
    version: int = 0
    request_id: str = ""
