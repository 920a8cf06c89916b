"""Decodes chosen frames of a video, so that each has the same picture wherever decoding began."""

import itertools
import math
from collections.abc import Iterable, Iterator
from pathlib import Path

import av
import numpy as np
from av.video.stream import VideoStream

from al_core.arrays import Ints
from nextclip.media.containers import decoded, open_video
from nextclip.media.folder_frames import folder_frames
from nextclip.media.frame_table import FrameTable, Packets
from nextclip.media.packet_cursor import PacketCursor
from nextclip.values.errors import UnreadableVideo

Stored = tuple[int, av.VideoFrame, bool]
"""A frame's number and picture, and whether that is a neighbour's because its own is damaged."""

_Numbered = tuple[int, av.VideoFrame | None]

_CAREFUL_FRAMES = 300
_MOSTLY = 0.95  # if this share of the frames is wanted, none is worth skipping
_MOST_REORDERING = 16  # frames that a codec may hold back
_CAN_SKIP = {"h264", "mpeg2video"}  # codecs whose packets say that no other frame refers to them
_WITHHOLDING = {"h264", "hevc"}


def stored_pictures(path: Path, table: FrameTable, wanted: Ints, threads: int) -> Iterator[Stored]:
    """`wanted` rises. A damaged frame shows the last good one before it, or else the first good one."""
    if table.packets is None:
        yield from folder_frames(path, wanted)
        return
    done = 0
    while done < len(wanted):
        for picture in _quickly(path, table, table.packets, wanted[done:], threads):
            done += 1
            yield picture
        if done < len(wanted):
            # Near damage, threads and skipped frames would change what comes out.
            following = table.key_frames[table.key_frames > wanted[done]]
            end = (
                np.searchsorted(wanted, max(following[0], wanted[done] + _CAREFUL_FRAMES))
                if len(following)
                else None
            )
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
            run = wanted[first:end]
            sparse = len(run) < _MOSTLY * (reached[end - 1] - entries[first])
            needed = set(table.order[run].tolist()) if sparse and stream.cctx.name in _CAN_SKIP else None
            came = _run(cursor, stream, table, int(entries[first]), int(reached[end - 1]), needed)
            if entries[first]:
                key = int(table.numbers[entries[first]])
                if (opening := _opening(came, key))[0] != key:
                    return
                came = itertools.chain([opening], came)
            for frame in map(int, run):
                number, picture = _opening(came, frame)
                if number != frame or picture is None:
                    return
                yield frame, picture, False


def _opening(came: Iterator[_Numbered], frame: int) -> _Numbered:
    """The first thing that comes, other than an earlier frame."""
    return next((each for each in came if not 0 <= each[0] < frame), (-1, None))


def _run(
    cursor: PacketCursor,
    stream: VideoStream,
    table: FrameTable,
    first: int,
    last: int,
    needed: set[int] | None,
) -> Iterator[_Numbered]:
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
            concealed = picture.is_corrupt or picture.decode_error_flags
            if concealed or (own == first > 0 and not _starts_cleanly(picture, stream)):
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
            key = int(table.numbers[first])
            opening = _opening(came, key)
            # A stream that refreshes its picture bit by bit starts late, and is not exact for a while after.
            late = 3 * (opening[0] - key) if stream.cctx.name in _WITHHOLDING else math.inf
            if first == 0 or opening[0] == key or (opening[0] > key and key + late <= wanted[0]):
                good = ((number, each) for number, each in itertools.chain([opening], came) if each)
                yield from _filled(good, wanted.tolist())
                return
        start, back = key - back, back * 2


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
