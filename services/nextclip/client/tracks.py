"""The client's calls for tracks."""

from collections.abc import Iterable, Mapping, Sequence

from nextclip.client.calls import Calls, or_new, video_reference
from nextclip.client.track import GivenBox, Track, as_key_frames, as_range
from nextclip.media.files import StrPath
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Action, Box, frame_number, track_id
from nextclip.values.requests.box_proposals import ProposeBoxRequest
from nextclip.values.requests.key_frames import CreateTrackRequest, GetTrackRequest, ListTracksRequest
from nextclip.values.requests.paths import GetTrackPathRequest, NextFrameRequest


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
        request = CreateTrackRequest(
            video_reference(video),
            as_key_frames(key_frames),
            label,
            strategy,
            *as_range(frames),
            annotator,
            or_new(request_id),
        )
        return Track(self._backend, self._backend.call(request).track)

    def tracks(self, label: str = "", video: StrPath = "", *, withdrawn: bool = False) -> list[Track]:
        """The stored tracks, oldest first, ready to be continued; or else the `withdrawn` ones."""
        request = ListTracksRequest(label, video_reference(video), withdrawn=withdrawn)
        return [Track(self._backend, info) for page in self._pages(request) for info in page.tracks]

    def get_track(self, track: int) -> Track:
        """By id, such as an `Action.track`."""
        return Track(self._backend, self._backend.call(GetTrackRequest(track_id(track))).track)

    def next_click(
        self, among: Iterable[Track], force: bool = False, *, wait: bool = False
    ) -> tuple[Track, int] | None:
        """The track that gains most from one more box, and the frame. None once all are good enough."""
        by_id = {track.id: track for track in among}
        if not by_id:
            return None
        click = self._backend.call(NextFrameRequest(tuple(by_id), force, wait))
        return None if click.track is None or click.frame is None else (by_id[click.track], click.frame)

    def propose_boxes(self, video: StrPath, frame: int, point: Sequence[float]) -> list[Box]:
        """Guesses at the box of the object at `point`, which is (x, y) in pixels; the likeliest first."""
        try:
            x, y = map(float, point)
        except (TypeError, ValueError):
            raise InvalidArgument(f"A point is two numbers (x, y), not {point!r}.") from None
        request = ProposeBoxRequest(video_reference(video), frame_number(frame), x, y)
        return list(self._backend.call(request).boxes)

    def action_boxes(self, action: Action) -> list[Box | None]:
        """A box for each frame of a stored action: from its track if it has one, or else its one box."""
        if action.track is None:
            return [action.box] * (action.end_frame - action.start_frame)
        request = GetTrackPathRequest(
            action.track, start_frame=action.start_frame, end_frame=action.end_frame
        )
        path = self._backend.call(request)
        boxes = dict(enumerate(path.box_list(), path.start_frame))
        return [boxes.get(frame, action.box) for frame in range(action.start_frame, action.end_frame)]
