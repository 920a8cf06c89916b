"""What a track's range and key frames must be."""

from collections import Counter
from collections.abc import Iterable, Sequence

from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import InvalidArgument, NotReady, OutsideVideo
from nextclip.values.labels import Box
from nextclip.values.limits import check_count
from nextclip.values.tracks import MOST_TRACK_FRAMES, KeyFrame, SeenKeyFrames, TrackInfo


def check_range(start: int, end: int, video: VideoRow) -> None:
    if not (0 <= start < video.frames and end <= video.frames):
        raise OutsideVideo(
            f"The frames {start}:{end} are outside the video, whose frames are 0:{video.frames}."
        )
    if end <= start:
        raise InvalidArgument(f"The range {start}:{end} holds no frame.")
    check_count(end - start, MOST_TRACK_FRAMES, "frames in one track")


def check_not_withdrawn(info: TrackInfo) -> None:
    if info.withdrawn:
        raise NotReady(f"Track {info.id} has been withdrawn. Restore it first.")


def check_as_seen(info: TrackInfo, seen: SeenKeyFrames, frames: Iterable[int]) -> None:
    """Refuses a writer who has not seen the key frames that the track now has on these frames."""
    now, then = ({key.frame: key for key in keys} for keys in (info.key_frames, seen.key_frames))
    for frame in sorted(frames):
        if now.get(frame) != then.get(frame):
            raise NotReady(
                f"Frame {frame} of track {info.id} has changed since you saw it, so nothing was stored. "
                "Read the track's key frames again, and repeat your change if it still holds."
            )


def check_key_frames(keys: Sequence[KeyFrame], start: int, end: int, video: VideoRow) -> None:
    for frame, times in Counter(key.frame for key in keys).items():
        if not start <= frame < end:
            whole = "video" if (start, end) == (0, video.frames) else "track"
            raise OutsideVideo(
                f"Frame {frame} is outside the {whole}, whose frames are {start} to {end - 1}."
            )
        if times > 1:
            raise InvalidArgument(f"Frame {frame} is given {times} boxes. A track has one on each frame.")
    picture = f"{video.width}x{video.height} picture"
    for key in keys:
        if key.box is None:
            continue
        if key.gone:
            raise InvalidArgument(f"Frame {key.frame} has a box, so the object is not gone there.")
        x, y, w, h = Box.of(key.box)
        if x >= video.width or y >= video.height or x + w <= 0 or y + h <= 0:
            raise OutsideVideo(
                f"The box {key.box} on frame {key.frame} is outside the {picture}. "
                "A box is (x, y, w, h) in pixels; give None for an object that is not visible."
            )
        if max(w, h) <= 1 or max(w / video.width, h / video.height) > 10:
            raise InvalidArgument(
                f"The box {key.box} on frame {key.frame} does not fit the {picture}. "
                "A box is (x, y, w, h) in pixels, not in shares of the picture or other units."
            )


def check_some_visible(keys: Sequence[KeyFrame]) -> None:
    if not any(key.box for key in keys):
        raise InvalidArgument("A track needs at least one key frame on which the object is visible.")
