"""The call that shows one frame."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.labels import Box
from nextclip.values.requests.pool_clips import Preview


@dataclass(frozen=True)
class GetStillRequest(Request[Preview], role="annotator"):
    video: str
    frame: int
    around: Box | None = None
