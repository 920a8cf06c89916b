"""The call for the detector's best finds."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.clips import Clip
from nextclip.values.detections import Detection


@dataclass(frozen=True)
class Find:
    clip: Clip
    detections: tuple[Detection, ...]


@dataclass(frozen=True)
class Finds:
    finds: tuple[Find, ...]
    version: int


@dataclass(frozen=True)
class ListFindsRequest(Request[Finds], role="annotator", whole_pool=True):
    label: str
    count: int | None = None
    folder: str = ""
