"""The client's calls for tracks."""

from collections.abc import Iterable, Mapping, Sequence

from nextclip.client.backend import Backend
from nextclip.client.calls import Calls, or_new, video_reference
from nextclip.media.files import StrPath
from nextclip.values.errors import InvalidArgument, NotFound
from nextclip.values.labels import Action, Box, frame_number, track_id
from nextclip.values.requests.key_frames import (
    CreateTrackRequest,
    GetTrackRequest,
    ListTracksRequest,
    UpdateTrackRequest,
    WithdrawTrackRequest,
)
from nextclip.values.requests.paths import GetTrackPathRequest, NextFrameRequest
from nextclip.values.tracks import KeyFrame, TrackInfo, TrackPath

GivenBox = Sequence[float] | None


class Track:
    """One object's box on every frame, fixed at its key frames. Each change is stored at once."""

    def __init__(self, backend: Backend, info: TrackInfo) -> None:
        self._backend = backend
        self.info = info
        """What was stored of the track when this object last changed or read it."""

    def __index__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"<Track {self.id} in {self.video!r}, {len(self.info.key_frames)} key frames>"

    @property
    def id(self) -> int:
        return self.info.id

    @property
    def video(self) -> str:
        return self.info.video

    @property
    def label(self) -> str:
        return self.info.label

    def key_frames(self) -> dict[int, Box | None]:
        """Exactly as they were given, in order of frame."""
        self.info = self._backend.call(GetTrackRequest(self.id)).track
        return {key.frame: key.box for key in self.info.key_frames}

    def next_frame(self, force: bool = False) -> int | None:
        """The frame whose box would gain most, or None once the track is good enough.

        `force` ignores the stopping rule.
        """
        return self._backend.call(NextFrameRequest((self.id,), force)).frame

    def set_box(
        self, frame: int, box: GivenBox, *, annotator: str = "", request_id: str | None = None
    ) -> None:
        """Add or replace a key frame. None says that the object is not visible there."""
        self._update(_key_frames({frame: box}), (), annotator, request_id)

    def remove_box(self, frame: int, *, request_id: str | None = None) -> None:
        """Leave this key frame to the tracker again."""
        self._update((), (frame_number(frame),), "", request_id)

    def move_box(self, frame: int, to: int, *, annotator: str = "") -> None:
        """Put a key frame's box on another frame instead."""
        keys = self.key_frames()
        if frame not in keys:
            raise NotFound(f"Frame {frame} is not a key frame of track {self.id}.")
        self._update(_key_frames({to: keys[frame]}), (frame_number(frame),), annotator, None)

    def boxes(self) -> list[Box | None]:
        """One for every frame up to the track's end, so that `boxes()[frame]` works. None: not visible."""
        path = self._path()
        return [*[None] * path.start_frame, *path.box_list()]

    def doubt(self) -> list[float]:
        """For each of the same frames, the chance that it is wrong."""
        path = self._path()
        return [*[0.0] * path.start_frame, *path.doubt]

    def wrong_share(self) -> float:
        """The expected share of the track's frames that are wrong."""
        return self._backend.call(NextFrameRequest((self.id,))).wrong_share

    def withdraw(self, *, request_id: str | None = None) -> None:
        """Take the track back. It is no longer listed or exported; actions keep the boxes they have."""
        self.info = self._backend.call(WithdrawTrackRequest(self.id, or_new(request_id))).track

    def _path(self) -> TrackPath:
        return self._backend.call(GetTrackPathRequest(self.id))

    def _update(
        self, keys: tuple[KeyFrame, ...], removed: tuple[int, ...], annotator: str, request_id: str | None
    ) -> None:
        request = UpdateTrackRequest(self.id, keys, removed, annotator, or_new(request_id))
        self.info = self._backend.call(request).track


class TrackCalls(Calls):
    def track(
        self,
        video: StrPath,
        key_frames: Mapping[int, GivenBox],
        strategy: str = "auto",
        *,
        label: str = "",
        frames: tuple[int, int] | None = None,
        annotator: str = "",
        request_id: str | None = None,
    ) -> Track:
        """Start a new track from `{frame: (x, y, w, h)}`, through the whole video or the span `frames`."""
        start, end = (None, None) if frames is None else map(frame_number, frames)
        request = CreateTrackRequest(
            video_reference(video),
            _key_frames(key_frames),
            label,
            strategy,
            start,
            end,
            annotator,
            or_new(request_id),
        )
        return Track(self._backend, self._backend.call(request).track)

    def tracks(self, label: str = "", video: StrPath = "") -> list[Track]:
        """The stored tracks, oldest first, ready to be continued."""
        request = ListTracksRequest(label, video_reference(video))
        return [Track(self._backend, info) for page in self._pages(request) for info in page.tracks]

    def get_track(self, track: int) -> Track:
        """By id, such as an `Action.track`."""
        return Track(self._backend, self._backend.call(GetTrackRequest(track_id(track))).track)

    def next_click(self, among: Iterable[Track], force: bool = False) -> tuple[Track, int] | None:
        """The track that gains most from one more box, and the frame. None once all are good enough."""
        by_id = {track.id: track for track in among}
        if not by_id:
            return None
        click = self._backend.call(NextFrameRequest(tuple(by_id), force))
        return None if click.track is None or click.frame is None else (by_id[click.track], click.frame)

    def action_boxes(self, action: Action) -> list[Box | None]:
        """A box for each frame of a stored action: from its track if it has one, or else its one box."""
        if action.track is None:
            return [action.box] * (action.end_frame - action.start_frame)
        return self.get_track(action.track).boxes()[action.start_frame : action.end_frame]


def _key_frames(given: Mapping[int, GivenBox]) -> tuple[KeyFrame, ...]:
    if not isinstance(given, Mapping):
        raise InvalidArgument(f"Key frames are a dict such as {{0: (x, y, w, h)}}, not {given!r}.")
    return tuple(
        KeyFrame(frame_number(frame), None if box is None else Box.of(box)) for frame, box in given.items()
    )
