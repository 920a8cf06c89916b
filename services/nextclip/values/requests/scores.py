"""The call for the detector's scores through time."""

from dataclasses import dataclass

from nextclip.values.calls import Request


@dataclass(frozen=True)
class Curve:
    label: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Curves:
    curves: tuple[Curve, ...]


@dataclass(frozen=True)
class GetScoresRequest(Request[Curves], role="annotator", whole_pool=True):
    video: str
    labels: tuple[str, ...]
    start_frame: int = 0
    end_frame: int | None = None
    points: int = 0
