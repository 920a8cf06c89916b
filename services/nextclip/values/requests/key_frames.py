"""The calls that make, change and list tracks."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.tracks import KeyFrame, SeenKeyFrames, TrackInfo


@dataclass(frozen=True)
class OneTrack:
    track: TrackInfo


@dataclass(frozen=True)
class UsedTrack:
    track: TrackInfo
    actions: int
    """How many actions take their boxes from it."""


@dataclass(frozen=True)
class TrackPage:
    tracks: tuple[TrackInfo, ...]
    next_page_token: str


@dataclass(frozen=True)
class CreateTrackRequest(Request[OneTrack], role="annotator"):
    video: str
    key_frames: tuple[KeyFrame, ...]
    label: str = ""
    strategy: str = ""
    start_frame: int | None = None
    end_frame: int | None = None
    annotator: str = ""
    request_id: str = ""


@dataclass(frozen=True)
class UpdateTrackRequest(Request[OneTrack], role="annotator"):
    track: int
    key_frames: tuple[KeyFrame, ...] = ()
    removed_frames: tuple[int, ...] = ()
    annotator: str = ""
    request_id: str = ""
    seen: SeenKeyFrames | None = None
    label: str | None = None
    start_frame: int | None = None
    end_frame: int | None = None
    only_grow: bool = False


@dataclass(frozen=True)
class WithdrawTrackRequest(Request[UsedTrack], role="annotator"):
    track: int
    request_id: str = ""


@dataclass(frozen=True)
class RestoreTrackRequest(Request[OneTrack], role="annotator"):
    track: int
    request_id: str = ""


@dataclass(frozen=True)
class GetTrackRequest(Request[UsedTrack], role="annotator"):
    track: int


@dataclass(frozen=True)
class ListTracksRequest(Request[TrackPage], role="annotator"):
    label: str = ""
    video: str = ""
    page_size: int = 0
    page_token: str = ""
    withdrawn: bool = False
    start_frame: int = 0
    end_frame: int | None = None
