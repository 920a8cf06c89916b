"""The calls that look after a project's videos."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.videos import Removal, Video


@dataclass(frozen=True)
class VideoPage:
    videos: tuple[Video, ...]
    next_page_token: str


@dataclass(frozen=True)
class ListVideosRequest(Request[VideoPage], role="annotator"):
    page_size: int = 0
    page_token: str = ""
    removed: bool = False
    """Also those that were removed."""


@dataclass(frozen=True)
class RemoveVideosRequest(Request[Removal]):
    videos: tuple[str, ...]
    erase: bool = False
    validate_only: bool = False
    request_id: str = ""
