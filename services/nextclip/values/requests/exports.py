"""The calls that write labels to a file."""

from dataclasses import dataclass, field

from nextclip.values.calls import Request
from nextclip.values.exchange import (
    Exported,
)


@dataclass(frozen=True)
class ExportRequest(Request[Exported], role="annotator"):
    format: str = "csv"
    label: str = ""
    video: str = ""
    include: tuple[str, ...] = ()
    min_score: float | None = None
    partial: bool = False
    every_frame: bool = False
    archive: bool | None = None
    next: int = 0
    request_id: str = ""


@dataclass(frozen=True)
class Part:
    content: bytes = field(repr=False)
    size: int


@dataclass(frozen=True)
class DownloadRequest(Request[Part], role="annotator"):
    download: str
    offset: int = 0
