"""Opens a video file and reads its packets. Whatever goes wrong with the file becomes `UnreadableVideo`."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import av
from av.container import InputContainer
from av.format import Flags
from av.stream import Disposition
from av.video.stream import VideoStream

from nextclip.values.errors import UnreadableVideo

MOST_FRAMES = 5_000_000
MOST_PIXELS = 8192 * 8192
_NOT_VIDEO = {"concat", "dash", "hls", "tty"}  # playlists, and text that FFmpeg would draw
_JOINED_PICTURES = ("_pipe", "mpjpeg", "image2")


@contextlib.contextmanager
def open_video(path: Path, threads: int = 1) -> Iterator[tuple[InputContainer, VideoStream]]:
    """The file's main video stream."""
    try:
        size = path.stat().st_size
        if size == 0:
            raise UnreadableVideo("the file is empty")
        with _open(path) as container:
            stream = _main_stream(container)
            if stream.frames and is_cut_short(stream, size):
                raise UnreadableVideo("the file is cut short; is it still being copied?")
            stream.cctx.thread_count = threads
            stream.cctx.thread_type = "AUTO"
            yield container, stream
    except av.FFmpegError as error:
        raise UnreadableVideo(f"it cannot be decoded ({error.strerror})") from error
    except OSError as error:
        raise UnreadableVideo(f"it cannot be read ({error.strerror})") from error


def _open(path: Path) -> InputContainer:
    try:
        # The whitelist keeps a playlist under a video's name from reaching the network.
        return av.open(path.absolute(), "r", container_options={"protocol_whitelist": "file"})
    except (av.InvalidDataError, av.EOFError) as error:
        with path.open("rb") as file:
            if file.read(8)[4:] != b"ftyp":
                raise
        raise UnreadableVideo(
            "it has no index: the recording was cut short, or is not finished yet. "
            "A repair tool such as untrunc can rebuild the index"
        ) from error


def _main_stream(container: InputContainer) -> VideoStream:
    if container.format.name in _NOT_VIDEO:
        raise UnreadableVideo("it is a playlist or text, not a video")
    streams = [each for each in container.streams.video if not each.disposition & Disposition.attached_pic]
    if not streams:
        raise UnreadableVideo("it holds sound only" if container.streams.audio else "it holds no video")
    stream = max(streams, key=lambda each: bool(each.disposition & Disposition.default))
    if stream.cctx is None:
        raise UnreadableVideo("there is no decoder for its codec")
    if stream.cctx.width * stream.cctx.height > MOST_PIXELS:
        raise UnreadableVideo(f"its pictures have more than {MOST_PIXELS:,} pixels")
    return stream


def is_cut_short(stream: VideoStream, file_size: int) -> bool:
    index = stream.index_entries
    return bool(len(index)) and index[len(index) - 1].pos >= file_size


def is_raw(container: InputContainer) -> bool:
    """Whether it is a bare stream of pictures, whose timestamps FFmpeg makes up."""
    kind = container.format
    return bool(kind.flags & Flags.no_timestamps.value) or kind.name.endswith(_JOINED_PICTURES)


def can_be_joined(container: InputContainer) -> bool:
    """Whether files of this kind are joined end to end, so that players pass over jumps in their time."""
    return bool(container.format.flags & Flags.ts_discont.value)


def packets(container: InputContainer, stream: VideoStream) -> "Iterator[av.Packet[VideoStream]]":
    """From where the container stands, to its end or to where a recording broke off."""
    with contextlib.suppress(av.InvalidDataError, av.EOFError):
        for packet in container.demux(stream):
            if packet.size:
                yield packet


def decoded(
    stream: VideoStream, packet: "av.Packet[VideoStream] | None", tag: int = 0
) -> list[av.VideoFrame] | None:
    """The frames that the packet lets out, or None if it is damaged. No packet lets out the rest.

    The packet's own frame, whenever it comes, has `tag` for its `pts`.
    """
    if packet is not None:
        packet.pts, packet.dts = tag, None
    try:
        return stream.cctx.decode(packet)
    except av.FFmpegError as error:
        if isinstance(error, MemoryError):
            raise
        return None
