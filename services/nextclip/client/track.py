"""One track, as a client holds it."""

import logging
from collections.abc import Mapping, Sequence
from typing import SupportsIndex

from nextclip.client.backend import Backend
from nextclip.client.calls import or_new
from nextclip.values.errors import InvalidArgument, NotFound
from nextclip.values.labels import Box, frame_number, track_id
from nextclip.values.requests.key_frames import (
    GetTrackRequest,
    RestoreTrackRequest,
    UpdateTrackRequest,
    WithdrawTrackRequest,
)
from nextclip.values.requests.paths import GetTrackPathRequest, NextFrameRequest
from nextclip.values.requests.track_edits import (
    FinishTrackRequest,
    JoinTracksRequest,
    ReopenTrackRequest,
    SplitTrackRequest,
)
from nextclip.values.text import counted
from nextclip.values.tracks import KeyFrame, SeenKeyFrames, TrackInfo

GivenBox = Sequence[float] | None

_log = logging.getLogger(__name__)


class Track:
    """One object's box on every frame, fixed at its key frames. Each change is stored at once.

    A change to a key frame that someone else has changed since this object read it raises `NotReady`.
    """

    def __init__(self, backend: Backend, info: TrackInfo) -> None:
        self._backend = backend
        self._see(info)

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
        self._see(self._backend.call(GetTrackRequest(self.id)).track)
        return {key.frame: key.box for key in self.info.key_frames}

    def next_frame(self, force: bool = False, *, wait: bool = False) -> int | None:
        """The frame whose box would gain most, or None once the track is good enough.

        `force` ignores the stopping rule. Long stretches are followed in the background, unless you `wait`.
        """
        return self._backend.call(NextFrameRequest((self.id,), force, wait)).frame

    def set_box(
        self, frame: int, box: GivenBox, *, annotator: str = "", request_id: str | None = None
    ) -> None:
        """Add or replace a key frame. None says that the object is not visible there."""
        self._update(as_key_frames({frame: box}), (), annotator, request_id)

    def gone_from(self, frame: int, *, annotator: str = "", request_id: str | None = None) -> None:
        """The object is not visible on this frame or any later one, unless a later key frame has a box."""
        self._update((KeyFrame(frame_number(frame), None, gone=True),), (), annotator, request_id)

    def remove_box(self, frame: int, *, request_id: str | None = None) -> None:
        """Leave this key frame to the tracker again."""
        self._update((), (frame_number(frame),), "", request_id)

    def move_box(self, frame: int, to: int, *, annotator: str = "") -> None:
        """Put a key frame's box on another frame instead."""
        if frame not in self._seen:
            self.key_frames()
        if (key := self._seen.get(frame)) is None:
            raise NotFound(f"Frame {frame} is not a key frame of track {self.id}.")
        self._update((KeyFrame(frame_number(to), key.box, key.gone),), (key.frame,), annotator, None)

    def change(self, *, label: str | None = None, frames: tuple[int, int] | None = None) -> None:
        """Give it another label or range. Key frames outside the range come back if it grows again."""
        start, end = as_range(frames)
        request = UpdateTrackRequest(
            self.id, request_id=or_new(None), label=label, start_frame=start, end_frame=end
        )
        self._see(self._backend.call(request).track)

    def boxes(self) -> list[Box | None]:
        """One for every frame up to the track's end, so that `boxes()[frame]` works. None: not visible."""
        self.key_frames()
        path = self._backend.call(GetTrackPathRequest(self.id))
        return [*[None] * path.start_frame, *path.box_list()]

    def doubt(self) -> list[float]:
        """For each of the same frames, the chance that it is wrong."""
        path = self._backend.call(GetTrackPathRequest(self.id))
        return [*[0.0] * path.start_frame, *path.doubt]

    def wrong_share(self) -> float:
        """The expected share of the track's frames that are wrong."""
        return self._backend.call(NextFrameRequest((self.id,), wait=True)).wrong_share

    def finish(self) -> None:
        """Store the box of every frame. A later key frame changes only those up to the boxes beside it."""
        seen = SeenKeyFrames(tuple(self._seen.values()))
        self._see(self._backend.call(FinishTrackRequest(self.id, seen, or_new(None))).track)

    def reopen(self) -> None:
        """Leave every frame but the key frames to the tracker again."""
        self.info = self._backend.call(ReopenTrackRequest(self.id, or_new(None))).track

    def split(self, frame: int) -> "Track":
        """End this track before the frame. Returns a new track of the rest."""
        parts = self._backend.call(SplitTrackRequest(self.id, frame_number(frame), or_new(None)))
        self._see(parts.track)
        return Track(self._backend, parts.rest)

    def join(self, other: SupportsIndex) -> None:
        """Take over the frames, key frames and actions of another track, which is withdrawn."""
        self._see(self._backend.call(JoinTracksRequest(self.id, track_id(other), or_new(None))).track)

    def withdraw(self, *, request_id: str | None = None) -> None:
        """Take the track back. It is no longer listed or exported; actions keep the boxes they have."""
        used = self._backend.call(WithdrawTrackRequest(self.id, or_new(request_id)))
        self.info = used.track
        if used.actions:
            actions = counted(used.actions, "action")
            _log.warning("Track %d is withdrawn, but still gives the boxes of %s.", self.id, actions)

    def restore(self, *, request_id: str | None = None) -> None:
        """Undo `withdraw`."""
        self.info = self._backend.call(RestoreTrackRequest(self.id, or_new(request_id))).track

    def _see(self, info: TrackInfo) -> None:
        self.info = info
        """What was stored of the track when this object last changed or read it."""
        self._seen = {key.frame: key for key in info.key_frames}

    def _update(
        self, keys: tuple[KeyFrame, ...], removed: tuple[int, ...], annotator: str, request_id: str | None
    ) -> None:
        frames = {*removed, *(key.frame for key in keys)}
        seen = SeenKeyFrames(tuple(self._seen[frame] for frame in frames if frame in self._seen))
        request = UpdateTrackRequest(self.id, keys, removed, annotator, or_new(request_id), seen)
        self.info = self._backend.call(request).track
        # The response also holds what others have changed, which the caller has not asked to see.
        self._seen = {frame: key for frame, key in self._seen.items() if frame not in frames}
        self._seen |= {key.frame: key for key in self.info.key_frames if key.frame in frames}


def as_key_frames(given: Mapping[int, GivenBox]) -> tuple[KeyFrame, ...]:
    if not isinstance(given, Mapping):
        raise InvalidArgument(f"Key frames are a dict such as {{0: (x, y, w, h)}}, not {given!r}.")
    return tuple(
        KeyFrame(frame_number(frame), None if box is None else Box.of(box)) for frame, box in given.items()
    )


def as_range(frames: tuple[int, int] | None) -> tuple[int | None, int | None]:
    if frames is None:
        return None, None
    start, end = frames
    return frame_number(start), frame_number(end)
