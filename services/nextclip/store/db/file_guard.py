"""Keeps SQLite's promises in a process that also opens the database's files, as a copy of the folder does.

SQLite takes POSIX locks, and a process loses all of those on a file when it closes any handle to it.
Another process would then take itself for the only user, write beside this one, and delete the log on
leaving. Locks of an open file description conflict with SQLite's and outlive other handles, so they
repeat the ones that matter. The offsets are those of https://sqlite.org/walformat.html.
"""

import contextlib
import errno
import os
import struct
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path

from nextclip.values.errors import Unavailable

if sys.platform != "win32":  # where a lock belongs to its handle, and needs no guard
    import fcntl

BUSY_SECONDS = 60
_IN_USE = (0x4000_0002, 510)  # of the database; whoever can lock these bytes alone deletes the log
_INDEX_IN_USE = (128, 1)  # of the -shm file; whoever can lock this byte alone empties that file
_WRITER = (0x4000_0400, 1)  # of the database, and unused by SQLite


class FileGuard:
    """Shared by every opening of one database in a process, as closing its handles drops SQLite's locks."""

    def __init__(self, path: Path, touch: Callable[[], object]) -> None:
        self._path = path
        self._users: weakref.WeakSet[object] = weakref.WeakSet()
        self._writer = threading.Lock()  # SQLite makes a second writer sleep; this makes it queue
        self._handles: list[int] = []
        self._close = weakref.finalize(self, _close_all, self._handles)
        self._close.atexit = False  # a thread may still be writing
        if sys.platform != "win32" and hasattr(fcntl, "F_OFD_SETLK"):
            try:
                self._hold(path, _IN_USE)
                touch()
                self._hold(Path(f"{path.resolve()}-shm"), _INDEX_IN_USE)
            except OSError as error:
                _close_all(self._handles)
                if error.errno != errno.EINVAL:  # which says that this kernel has no such locks
                    raise

    @staticmethod
    def of(path: Path, user: object, touch: Callable[[], object]) -> "FileGuard":
        """`touch` reads the database, so that the files beside it exist."""
        with _finding:
            try:
                details = path.stat()
                key = (os.getpid(), details.st_dev, details.st_ino)
                guard = _guards.get(key)
                if guard is None or not guard._close.alive:
                    guard = _guards[key] = FileGuard(path, touch)
            except OSError as error:
                raise Unavailable(f"{path} cannot be used ({error.strerror}).") from None
            guard._users.add(user)
            return guard

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        with self._writer:
            if not self._handles:
                yield
                return
            self._wait_for(self._handles[0], _WRITER, shared=False)
            try:
                yield
            finally:
                _unlock(self._handles[0], _WRITER)

    def leave(self, user: object, disconnect: Callable[[], object]) -> None:
        """The last to leave lets SQLite fold the log into the database, as nobody writes meanwhile."""
        with _finding:
            self._users.discard(user)
            if self._users:
                disconnect()
                return
            with self._writer:
                if self._handles and _lock(self._handles[0], _WRITER, shared=False):
                    _unlock(self._handles[0], _IN_USE)
                disconnect()
                self._close()

    def _hold(self, path: Path, span: tuple[int, int]) -> None:
        self._handles.append(os.open(path, os.O_RDWR))
        self._wait_for(self._handles[-1], span, shared=True)

    def _wait_for(self, handle: int, span: tuple[int, int], shared: bool) -> None:
        started = time.monotonic()
        while not _lock(handle, span, shared):
            if (waited := time.monotonic() - started) > BUSY_SECONDS:
                raise Unavailable(f"{self._path} is too busy. It is safe to try again.")
            time.sleep(min(0.0005 + waited / 4, 0.01))


_guards: weakref.WeakValueDictionary[tuple[int, int, int], FileGuard] = weakref.WeakValueDictionary()
_finding = threading.Lock()


def _lock(handle: int, span: tuple[int, int], shared: bool) -> bool:
    try:
        _set(handle, fcntl.F_RDLCK if shared else fcntl.F_WRLCK, span)
    except BlockingIOError:
        return False
    return True


def _unlock(handle: int, span: tuple[int, int]) -> None:
    _set(handle, fcntl.F_UNLCK, span)


def _set(handle: int, kind: int, span: tuple[int, int]) -> None:
    if sys.platform == "darwin":
        flock = struct.pack("qqihh", *span, 0, kind, os.SEEK_SET)
    else:
        flock = struct.pack("hhqqi4x", kind, os.SEEK_SET, *span, 0)
    fcntl.fcntl(handle, fcntl.F_OFD_SETLK, flock)


def _close_all(handles: list[int]) -> None:
    while handles:
        os.close(handles.pop())
