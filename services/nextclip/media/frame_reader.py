"""Random access to a video's frames, numbered exactly as a decode from the start numbers them."""

import bisect
import mmap
import threading
from collections import OrderedDict
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import av
import numpy as np

from al_core.arrays import Bytes, read_only
from nextclip.media.decoding import frames, open_video
from nextclip.media.scaling import Orientation, Scaler
from nextclip.values.errors import UnreadableVideo

_MOST_REORDERING = 32  # no codec holds back more frames; a larger jump means that timestamps start again
_CURSORS = 3

_Decoded = tuple[int, av.VideoFrame, Orientation]


class _CannotSeek(Exception):
    """The frames after a seek are not those that the packets promised."""


def _in_own_pages(picture: Bytes) -> Bytes:
    """A copy whose memory returns to the system with it.

    malloc keeps what is freed for the thread that allocated it, so a cache that several threads fill
    would take several times its capacity.
    """
    if picture.nbytes < 2**17:  # a process may have only so many mappings
        return picture
    copy = np.frombuffer(mmap.mmap(-1, picture.nbytes, access=mmap.ACCESS_COPY), np.uint8)
    copy[:] = picture.ravel()
    return copy.reshape(picture.shape)


class PictureCache:
    """The pictures used last, up to a number of bytes. Safe to share between threads and readers."""

    def __init__(self, capacity: int = 800 * 2**20) -> None:
        self.capacity = capacity
        self._pictures: OrderedDict[tuple[object, int], Bytes] = OrderedDict()
        self._held = 0
        self._lock = threading.Lock()

    def get(self, key: tuple[object, int]) -> Bytes | None:
        with self._lock:
            if key in self._pictures:
                self._pictures.move_to_end(key)
            return self._pictures.get(key)

    def put(self, key: tuple[object, int], picture: Bytes) -> None:
        with self._lock:
            self._held += 0 if key in self._pictures else picture.nbytes
            self._pictures[key] = picture
            while self._held > self.capacity:
                self._held -= self._pictures.popitem(last=False)[1].nbytes


@dataclass(frozen=True)
class _SeekTable:
    stamps: list[int]
    """Each frame's presentation timestamp."""
    starts: list[int]
    """The frames at which decoding can start."""


@lru_cache(maxsize=16)
def _seek_table(path: Path, _modified: int, count: int) -> _SeekTable | None:
    """From the packets alone. None unless each frame has one packet, with a timestamp of its own."""
    with open_video(path) as (container, stream):
        shown = (packet for packet in container.demux(stream) if packet.size and not packet.is_discard)
        packets = [(packet.pts, packet.is_keyframe) for packet in shown]
    stamps = sorted({stamp for stamp, _ in packets if stamp is not None})
    if not len(stamps) == len(packets) == count:
        return None
    ranks = [bisect.bisect_left(stamps, stamp or 0) for stamp, _ in packets]
    if any(abs(rank - order) > _MOST_REORDERING for order, rank in enumerate(ranks)):
        return None
    return _SeekTable(
        stamps, sorted({0, *(rank for rank, (_, key) in zip(ranks, packets, strict=True) if key)})
    )


@dataclass
class _Cursor:
    decoded: Generator[_Decoded]
    position: int
    """The next frame that it yields is no later than this."""


class FrameReader:
    """RGB pictures of one size, by frame. Safe to share between threads.

    Reading backward is cheap too, because the frames decoded on the way to one are kept.
    """

    def __init__(self, path: Path, count: int, size: tuple[int, int], cache: PictureCache) -> None:
        self._path, self._count, self._size, self._cache = path, count, size, cache
        self._name = object()
        self._keep = max(cache.capacity // (3 * size[0] * size[1]) // 4, 1)
        self._cursors: list[_Cursor] = []
        self._seeking = True
        self._scaler: Scaler | None = None
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, frame: int) -> Bytes:
        if not 0 <= frame < self._count:
            raise IndexError(frame)
        if (picture := self._cache.get((self._name, frame))) is not None:
            return picture
        with self._lock:
            if (picture := self._cache.get((self._name, frame))) is not None:
                return picture
            try:
                return self._decode(frame)
            except _CannotSeek:
                self._seeking = False
                return self._decode(frame)

    def _decode(self, frame: int) -> Bytes:
        cursor = self._take_cursor(frame)
        for index, stored, shown in cursor.decoded:
            if index == frame or (
                index > frame - self._keep and self._cache.get((self._name, index)) is None
            ):
                self._scaler = self._scaler or Scaler(shown, self._size, "rgb24")
                picture = read_only(_in_own_pages(self._scaler(stored)))
                self._cache.put((self._name, index), picture)
            if index == frame:
                cursor.position = frame + 1
                self._cursors = [cursor, *self._cursors[: _CURSORS - 1]]
                return picture
        raise UnreadableVideo(f"it ends before frame {frame}")

    def _take_cursor(self, frame: int) -> _Cursor:
        """An open decoder that is nearer to the frame than a seek would get, or else a new one."""
        table = self._table if self._seeking else None
        start = table.starts[bisect.bisect_right(table.starts, frame) - 1] if table else 0
        usable = [cursor for cursor in self._cursors if start - _MOST_REORDERING <= cursor.position <= frame]
        if usable:
            nearest = max(usable, key=lambda cursor: cursor.position)
            self._cursors.remove(nearest)
            return nearest
        if table and start:
            return _Cursor(self._from_seek(table, start), start)
        return _Cursor(((each.index, each.stored, each.shown) for each in frames(self._path, threads=2)), 0)

    @cached_property
    def _shown(self) -> Orientation:
        return next(frames(self._path)).shown

    @cached_property
    def _table(self) -> _SeekTable | None:
        try:
            return _seek_table(self._path, self._path.stat().st_mtime_ns, self._count)
        except OSError as error:
            raise UnreadableVideo(f"it cannot be read ({error.strerror})") from error

    def _from_seek(self, table: _SeekTable, start: int) -> Generator[_Decoded]:
        with open_video(self._path, threads=2) as (container, stream):
            index, first = start, table.stamps[start]
            try:
                # MPEG streams seek by decoding time, which runs behind, and so land too late.
                inexact = "mpeg" in container.format.name
                container.seek(
                    table.stamps[max(start - _MOST_REORDERING, 0)] if inexact else first, stream=stream
                )
                for stored in container.decode(stream):
                    if index == start and stored.pts is not None and stored.pts < first:
                        continue
                    if index == self._count or stored.pts != table.stamps[index] or stored.is_corrupt:
                        break
                    yield index, stored, self._shown
                    index += 1
            except av.FFmpegError:
                pass
        raise _CannotSeek


class FrameRange:
    """The frames from `start` up to `end`, numbered from 0. It holds no file open while it is idle."""

    def __init__(self, reader: Callable[[], FrameReader], start: int, end: int) -> None:
        self._reader, self._frames = reader, range(start, end)

    def __len__(self) -> int:
        return len(self._frames)

    def __getitem__(self, frame: int) -> Bytes:
        return self._reader()[self._frames[frame]]
