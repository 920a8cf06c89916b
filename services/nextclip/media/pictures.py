"""Decodes chosen frames of a video, so that each has the same picture wherever decoding began."""

import contextlib
import io
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

import av
import numpy as np
from av.video.stream import VideoStream

from al_core.arrays import Ints
from nextclip.media import picture_folders
from nextclip.media.containers import MOST_PIXELS, decoded, open_video
from nextclip.media.frame_table import FrameTable, Packets
from nextclip.media.packet_cursor import PacketCursor
from nextclip.media.scaling import Orientation
from nextclip.values.errors import UnreadableVideo

Stored = tuple[int, av.VideoFrame, bool]
"""A frame's number and picture, and whether that is a neighbour's because its own is damaged."""

_MOST_REORDERING = 16  # frames that a codec may hold back
_CAN_SKIP = {"h264", "mpeg2video"}  # codecs whose packets say that no other frame refers to them
_STILL_FORMATS = "bmp_pipe,jpeg_pipe,pgm_pipe,png_pipe,ppm_pipe,tiff_pipe,webp_pipe,mjpeg"


def stored_pictures(path: Path, table: FrameTable, wanted: Ints, threads: int) -> Iterator[Stored]:
    """`wanted` rises. A damaged frame shows the last good one before it, or else the first good one."""
    if table.packets is None:
        yield from _from_folder(path, wanted)
        return
    done = 0
    while done < len(wanted):
        for picture in _quickly(path, table, table.packets, wanted[done:], threads):
            done += 1
            yield picture
        if done < len(wanted):
            # Near damage, threads and skipped frames would change what comes out.
            following = table.key_frames[table.key_frames > wanted[done]]
            end = np.searchsorted(wanted, max(following[0], wanted[done] + 100)) if len(following) else None
            for picture in _carefully(path, table, table.packets, wanted[done:end]):
                done += 1
                yield picture


def _entries(table: FrameTable, packets: Packets, frames: Ints) -> Ints:
    """For each frame, the packet from which it is decoded."""
    keys = packets.keys[table.numbers[packets.keys] > 0]
    keys = keys[np.argsort(table.numbers[keys])]
    return np.append(0, keys)[np.searchsorted(table.numbers[keys], frames, "right")]


def _quickly(path: Path, table: FrameTable, packets: Packets, wanted: Ints, threads: int) -> Iterator[Stored]:
    """Decodes only what the wanted frames need, and stops at the first thing that is not as expected."""
    entries = _entries(table, packets, wanted)
    reached = np.maximum.accumulate(table.order[wanted])
    breaks = np.flatnonzero(entries[1:] > reached[:-1] + 1) + 1
    with open_video(path, threads) as (container, stream):
        cursor = PacketCursor(path, container, stream, packets)
        for first, end in itertools.pairwise([0, *breaks.tolist(), len(wanted)]):
            run = wanted[first:end].tolist()
            needed = set(table.order[run].tolist()) if stream.cctx.name in _CAN_SKIP else None
            came = _run(cursor, stream, table, int(entries[first]), int(reached[end - 1]), needed)
            for frame in run:
                number, picture = next((each for each in came if not 0 <= each[0] < frame), (-1, None))
                if number != frame or picture is None:
                    return
                yield frame, picture, False


def _run(
    cursor: PacketCursor,
    stream: VideoStream,
    table: FrameTable,
    first: int,
    last: int,
    needed: set[int] | None,
) -> Iterator[tuple[int, av.VideoFrame | None]]:
    """The numbered frames of these packets. Damage, and a start that is no key frame, give (-1, None)."""
    stream.cctx.flush_buffers()
    for place, packet in itertools.chain(cursor.between(first, last), [(last, None)]):
        if needed is not None:
            stream.cctx.skip_frame = "DEFAULT" if place in needed else "NONREF"
        came = decoded(stream, packet, place)
        if came is None:
            yield -1, None
        for picture in came or ():
            own = place if picture.pts is None else picture.pts
            if own == first > 0 and not _starts_cleanly(picture, stream):
                yield -1, None
            if own >= first and table.numbers[own] >= 0:
                yield int(table.numbers[own]), picture


def _starts_cleanly(picture: av.VideoFrame, stream: VideoStream) -> bool:
    """An AVI that lost its index calls every packet a key frame."""
    depends = stream.cctx.codec.reorder or stream.cctx.name.startswith(("msmpeg4", "wmv", "h263", "flv"))
    return picture.key_frame or not depends


def _carefully(path: Path, table: FrameTable, packets: Packets, wanted: Ints) -> Iterator[Stored]:
    """Decodes every frame on one thread, from a key frame that proves to be good."""
    last = min(int(table.order[wanted].max()) + _MOST_REORDERING, len(packets.sizes) - 1)
    start, back = int(wanted[0]), 1
    while True:
        first = int(_entries(table, packets, np.array([start]))[0])
        with open_video(path) as (container, stream):
            cursor = PacketCursor(path, container, stream, packets)
            end = last if first else len(packets.sizes) - 1  # the first good frame may lie further on
            came = _run(cursor, stream, table, first, end, None)
            opening = next((each for each in came if not 0 <= each[0] < table.numbers[first]), (-1, None))
            if first == 0 or opening[0] == table.numbers[first]:
                good = ((number, each) for number, each in itertools.chain([opening], came) if each)
                yield from _filled(good, wanted.tolist())
                return
        start, back = int(table.numbers[first]) - back, back * 2


def _filled(good: Iterable[tuple[int, av.VideoFrame]], wanted: list[int]) -> Iterator[Stored]:
    at, latest, before = 0, -1, None
    for number, picture in good:
        if number <= latest:
            continue
        while at < len(wanted) and wanted[at] <= number:
            own = wanted[at] == number
            yield wanted[at], picture if own or before is None else before, not own
            at += 1
        if at == len(wanted):
            return
        latest, before = number, picture
    if before is None:
        raise UnreadableVideo("none of its frames can be decoded")
    yield from ((frame, before, True) for frame in wanted[at:])


def _from_folder(path: Path, wanted: Ints) -> Iterator[Stored]:
    with picture_folders.opened(path) as folder:
        count = len(folder.names)
        if len(wanted) and wanted[-1] >= count:
            raise UnreadableVideo(f"it ends before frame {wanted[-1]}")
        for frame in map(int, wanted):
            nearest = itertools.chain(range(frame, -1, -1), range(frame + 1, count))
            number, picture, _ = _first_good(folder, nearest)
            yield frame, picture, number != frame


def first_picture(folder: picture_folders.Pictures) -> Orientation:
    return _first_good(folder, range(len(folder.names)))[2]


def _first_good(
    folder: picture_folders.Pictures, numbers: Iterable[int]
) -> tuple[int, av.VideoFrame, Orientation]:
    for number in numbers:
        content = io.BytesIO(folder.read(folder.names[number]))
        options = {"format_whitelist": _STILL_FORMATS, "max_pixels": str(MOST_PIXELS)}
        with contextlib.suppress(av.FFmpegError), av.open(content, "r", options=options) as container:
            for picture in container.decode(video=0):
                return number, picture, Orientation.of(picture, container.streams.video[0])
    raise UnreadableVideo("none of its pictures can be decoded")
