"""The call for clips that look like a given one."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.requests.selection import (
    Tasks,
)


@dataclass(frozen=True)
class SelectSimilarRequest(Request[Tasks], role="annotator", whole_pool=True):
    labels: tuple[str, ...]
    video: str
    start_frame: int | None = None
    end_frame: int | None = None
    count: int | None = None
    annotator: str = ""
    request_id: str = ""
