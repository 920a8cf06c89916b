"""The calls that read answers: as they were given, and as they stand."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.labels import Annotation, Watched


@dataclass(frozen=True)
class AnnotationPage:
    annotations: tuple[Annotation, ...]
    next_page_token: str


@dataclass(frozen=True)
class ListAnnotationsRequest(Request[AnnotationPage], role="annotator"):
    label: str = ""
    video: str = ""
    page_size: int = 0
    page_token: str = ""


@dataclass(frozen=True)
class WatchedPage:
    watched: tuple[Watched, ...]
    next_page_token: str
    version: int


@dataclass(frozen=True)
class ListWatchedRequest(Request[WatchedPage], role="annotator"):
    label: str = ""
    page_size: int = 0
    page_token: str = ""


@dataclass(frozen=True)
class HistoryEntry:
    annotation: Annotation
    video_id: str
    width: int
    height: int


@dataclass(frozen=True)
class HistoryPage:
    total: int
    entries: tuple[HistoryEntry, ...]
    annotators: tuple[str, ...]
    sources: tuple[str, ...]


@dataclass(frozen=True)
class ListHistoryRequest(Request[HistoryPage], role="annotator"):
    label: str = ""
    annotator: str = ""
    name: str = ""
    """Part of a video's name."""
    kind: str = ""
    before: int = 0
    limit: int = 0
