"""Random access to a video's frames, numbered exactly as a decode from the start numbers them."""

import mmap
import threading
from collections import OrderedDict
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from al_core.arrays import Bytes, read_only
from nextclip.media.decoding import Frame, decode
from nextclip.media.frame_table import FrameTable
from nextclip.media.scaling import Scaler
from nextclip.media.survey import survey
from nextclip.values.errors import UnreadableVideo

_NEAR = 16  # frames; decoding so many costs about as much as a seek
_CURSORS = 3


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


@dataclass
class _Cursor:
    decoded: Generator[Frame]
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
            return self._decode(frame)

    def _decode(self, frame: int) -> Bytes:
        cursor = self._take_cursor(frame)
        for each in cursor.decoded:
            if each.index == frame or (
                each.index > frame - self._keep and self._cache.get((self._name, each.index)) is None
            ):
                self._scaler = self._scaler or Scaler(each.shown, self._size, "rgb24")
                picture = read_only(_in_own_pages(self._scaler(each.stored)))
                self._cache.put((self._name, each.index), picture)
            if each.index == frame:
                cursor.position = frame + 1
                self._cursors = [cursor, *self._cursors[: _CURSORS - 1]]
                return picture
        raise UnreadableVideo(f"it ends before frame {frame}")

    def _take_cursor(self, frame: int) -> _Cursor:
        """An open decoder that is nearer to the frame than a seek would get, or else a new one."""
        keys = self._table.key_frames
        start = int(keys[np.searchsorted(keys, frame, "right") - 1])
        usable = [cursor for cursor in self._cursors if start - _NEAR <= cursor.position <= frame]
        if usable:
            nearest = max(usable, key=lambda cursor: cursor.position)
            self._cursors.remove(nearest)
            return nearest
        if self._cursors and frame < self._cursors[0].position and len(keys) == self._count:
            start = max(frame - min(self._keep, _NEAR) + 1, 0)  # or reading backward would seek for each
        rest = range(start, self._table.timeline.frames)
        return _Cursor(decode(self._path, self._table, rest, threads=2), start)

    @cached_property
    def _table(self) -> FrameTable:
        return survey(self._path, count=self._count)


class FrameRange:
    """The frames from `start` up to `end`, numbered from 0. It holds no file open while it is idle."""

    def __init__(self, reader: Callable[[], FrameReader], start: int, end: int) -> None:
        self._reader, self._frames = reader, range(start, end)

    def __len__(self) -> int:
        return len(self._frames)

    def __getitem__(self, frame: int) -> Bytes:
        return self._reader()[self._frames[frame]]
