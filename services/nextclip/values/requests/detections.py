"""The call that searches one video."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.detections import Detection


@dataclass(frozen=True)
class Detections:
    detections: tuple[Detection, ...]


@dataclass(frozen=True)
class DetectRequest(Request[Detections], role="annotator", whole_pool=True):
    video: str
    label: str
    min_score: float = 0.0
    limit: int | None = None
    detector: str = ""
