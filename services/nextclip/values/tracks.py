"""Tracks, and what a tracker makes of them."""

from dataclasses import dataclass
from datetime import datetime

from nextclip.values.labels import Box

MOST_TRACK_FRAMES = 200_000
"""In one track: nearly two hours at 30 frames a second."""
MOST_TRACKS = 200
"""To share one budget of clicks; also how many tracks' passes a process keeps."""


@dataclass(frozen=True)
class KeyFrame:
    frame: int
    box: Box | None
    """None says that the object is not visible."""
    gone: bool = False
    """Nor is it visible on any later frame, unless a later key frame has a box."""


@dataclass(frozen=True)
class SeenKeyFrames:
    """What the author of a change took a track's key frames to be, on the frames that it concerns."""

    key_frames: tuple[KeyFrame, ...] = ()


@dataclass(frozen=True)
class TrackInfo:
    """What is stored of one object's track through the frames from `start_frame` up to `end_frame`."""

    id: int
    video: str
    label: str
    start_frame: int
    end_frame: int
    strategy: str
    key_frames: tuple[KeyFrame, ...]
    """In order of frame, exactly as given."""
    annotator: str
    create_time: datetime
    withdrawn: bool
    finished: bool = False
    """The box of every frame is stored."""

    @property
    def span(self) -> tuple[int, int]:
        return self.start_frame, self.end_frame


@dataclass(frozen=True)
class TrackPath:
    """What the tracker makes of the key frames."""

    start_frame: int
    boxes: tuple[float, ...]
    """x, y, w and h for each frame from `start_frame` on. All four are 0 where the object is not visible."""
    doubt: tuple[float, ...]
    """For each of those frames, the chance that it is wrong."""
    wrong_share: float
    good_enough: bool
    next_frame: int | None = None
    """The frame whose box would help most, even if the track is good enough."""
    pending: int = 0
    """How many frames of the track are still being followed. Their boxes are guesses until then."""

    def box_list(self) -> list[Box | None]:
        boxes = (Box(*self.boxes[index : index + 4]) for index in range(0, len(self.boxes), 4))
        return [box if box.w else None for box in boxes]


@dataclass(frozen=True)
class NextFrame:
    track: int | None
    frame: int | None
    """Both are None once every track is good enough."""
    wrong_share: float
    """The expected share of wrong frames, over all the tracks asked about."""
