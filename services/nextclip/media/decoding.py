"""Decodes a file into the frames that a player shows: in its order, upright, with square pixels."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from nextclip.media.scaling import Orientation
from nextclip.values.errors import UnreadableVideo

MOST_FRAMES = 5_000_000
MOST_PIXELS = 8192 * 8192
_MOST_DAMAGE = 0.1  # the share of packets that may fail; a player skips them too
_NOT_VIDEO = {"concat", "dash", "hls", "tty"}  # playlists, and text that FFmpeg would draw


@dataclass(frozen=True)
class Frame:
    index: int
    seconds: float
    """When it appears, counted from the first frame."""
    until: float
    """When it would give way, were it the last."""
    share: float
    """Roughly how much of the file lies before it, for progress bars."""
    stored: av.VideoFrame
    """Pass this to a `Scaler`."""
    shown: Orientation


@contextlib.contextmanager
def open_video(path: Path, threads: int = 1) -> Iterator[tuple[InputContainer, VideoStream]]:
    """The file's main video stream. Whatever goes wrong with the file becomes `UnreadableVideo`."""
    try:
        size = path.stat().st_size
        if size == 0:
            raise UnreadableVideo("the file is empty")
        # The whitelist keeps a playlist under a video's name from reaching the network.
        with av.open(path.absolute(), "r", container_options={"protocol_whitelist": "file"}) as container:
            streams = [s for s in container.streams.video if not s.disposition & Disposition.attached_pic]
            if container.format.name in _NOT_VIDEO:
                raise UnreadableVideo("it is a playlist or text, not a video")
            if not streams:
                raise UnreadableVideo(
                    "it holds sound only" if container.streams.audio else "it holds no video"
                )
            stream = max(streams, key=lambda s: bool(s.disposition & Disposition.default))
            _check(stream, size)
            stream.cctx.thread_count = threads
            stream.cctx.thread_type = "AUTO"
            yield container, stream
    except av.FFmpegError as error:
        raise UnreadableVideo(f"it cannot be decoded ({error.strerror})") from error
    except OSError as error:
        raise UnreadableVideo(f"it cannot be read ({error.strerror})") from error


def _check(stream: VideoStream, file_size: int) -> None:
    if stream.cctx is None:
        raise UnreadableVideo("there is no decoder for its codec")
    if stream.cctx.width * stream.cctx.height > MOST_PIXELS:
        raise UnreadableVideo(f"its pictures have more than {MOST_PIXELS:,} pixels")
    index = stream.index_entries
    if len(index) and index[len(index) - 1].pos >= file_size:
        raise UnreadableVideo("the file is cut short; is it still being copied?")


def frames(path: Path, threads: int = 1) -> Iterator[Frame]:
    """Every frame, in presentation order. There is at least one, or `UnreadableVideo` is raised."""
    with open_video(path, threads) as (container, stream):
        usual = 1 / float(stream.guessed_rate or 25)
        duration = container.duration / av.time_base if container.duration else math.inf
        shown: Orientation | None = None
        origin, seconds, until = 0.0, -1.0, 0.0
        for index, stored in enumerate(_decoded(container, stream)):
            if index == MOST_FRAMES:
                raise UnreadableVideo(f"it has more than {MOST_FRAMES:,} frames; split it")
            if shown is None:
                shown, origin = Orientation.of(stored, stream), stored.time or 0.0
            # Raw streams have no timestamps, and joined recordings start theirs again.
            stamped = None if stored.time is None else stored.time - origin
            seconds = stamped if stamped is not None and stamped > seconds else until
            until = seconds + (float(stored.duration * float(stream.time_base)) or usual)
            yield Frame(index, seconds, until, min(seconds / duration, 1), stored, shown)
        if shown is None:
            raise UnreadableVideo("none of its frames can be decoded")


def _decoded(container: InputContainer, stream: VideoStream) -> Iterator[av.VideoFrame]:
    good = damaged = 0
    for packet in container.demux(stream):
        try:
            decoded = packet.decode()
        except av.InvalidDataError:
            damaged += good > 0  # a broadcast recording starts with packets that cannot be used
            continue
        good += len(decoded)
        yield from decoded
    if damaged > _MOST_DAMAGE * (good + damaged):
        raise UnreadableVideo(f"it is damaged: {damaged} of {good + damaged} frames cannot be decoded")
