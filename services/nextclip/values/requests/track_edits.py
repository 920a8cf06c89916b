"""The calls that finish, split and join tracks."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.requests.key_frames import OneTrack
from nextclip.values.tracks import SeenKeyFrames, TrackInfo


@dataclass(frozen=True)
class TwoTracks:
    track: TrackInfo
    rest: TrackInfo


@dataclass(frozen=True)
class FinishTrackRequest(Request[OneTrack], role="annotator"):
    track: int
    seen: SeenKeyFrames | None = None
    request_id: str = ""


@dataclass(frozen=True)
class ReopenTrackRequest(Request[OneTrack], role="annotator"):
    track: int
    request_id: str = ""


@dataclass(frozen=True)
class SplitTrackRequest(Request[TwoTracks], role="annotator"):
    track: int
    frame: int
    request_id: str = ""


@dataclass(frozen=True)
class JoinTracksRequest(Request[OneTrack], role="annotator"):
    track: int
    other: int
    request_id: str = ""
