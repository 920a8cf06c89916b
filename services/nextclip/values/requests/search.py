"""The call that looks for words, or for more of an example."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.events import Match


@dataclass(frozen=True)
class Matches:
    matches: tuple[Match, ...]


@dataclass(frozen=True)
class SearchRequest(Request[Matches], role="annotator", whole_pool=True):
    text: str = ""
    video: str = ""
    start_frame: int | None = None
    end_frame: int | None = None
    count: int | None = None
    folder: str = ""
