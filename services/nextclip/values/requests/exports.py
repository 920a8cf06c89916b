"""The calls that write labels to a file."""

from dataclasses import dataclass, field

from nextclip.values.calls import Request, Role
from nextclip.values.exchange import Exported
from nextclip.values.formats import Format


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
    recall: float | None = None
    precision: float | None = None
    split: str = ""
    group: str = ""

    def least_role(self) -> Role:
        """Clips that are held for a week, and clips of the footage itself, are an admin's to take."""
        return "admin" if self.next or self.format == "clips" else self.role


@dataclass(frozen=True)
class Formats:
    formats: tuple[Format, ...]


@dataclass(frozen=True)
class ListFormatsRequest(Request[Formats], role="annotator"):
    pass


@dataclass(frozen=True)
class Part:
    content: bytes = field(repr=False)
    size: int


@dataclass(frozen=True)
class DownloadRequest(Request[Part], role="annotator"):
    download: str
    offset: int = 0
