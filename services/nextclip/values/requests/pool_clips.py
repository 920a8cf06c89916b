"""The calls that show the pool: its clips, and their pictures."""

from dataclasses import dataclass, field

from nextclip.values.calls import Request
from nextclip.values.clips import Clip


@dataclass(frozen=True)
class ClipPage:
    total: int
    clips: tuple[Clip, ...]


@dataclass(frozen=True)
class ListClipsRequest(Request[ClipPage], role="annotator"):
    name: str = ""
    like: int | None = None
    offset: int = 0
    page_size: int = 0

    @property
    def whole_pool(self) -> bool:
        return self.like is not None


@dataclass(frozen=True)
class OneClip:
    clip: Clip


@dataclass(frozen=True)
class GetClipRequest(Request[OneClip], role="annotator"):
    video: str
    frame: int = 0


@dataclass(frozen=True)
class Preview:
    content: bytes = field(repr=False)
    media_type: str


@dataclass(frozen=True)
class GetPreviewRequest(Request[Preview], role="annotator"):
    video: str
    start_frame: int
    end_frame: int
    format: str = "mp4"
