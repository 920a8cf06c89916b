"""The calls that run a tracker."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.tracks import NextFrame, TrackPath


@dataclass(frozen=True)
class NextFrameRequest(Request[NextFrame], role="annotator"):
    tracks: tuple[int, ...]
    force: bool = False
    wait: bool = False


@dataclass(frozen=True)
class GetTrackPathRequest(Request[TrackPath], role="annotator"):
    track: int
    quick: bool = False
    start_frame: int | None = None
    end_frame: int | None = None
