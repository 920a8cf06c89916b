"""Files that are made on demand and kept while there is room."""

import contextlib
import itertools
import os
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from nextclip.values.errors import Unavailable

_ROOM = 2 * 2**30
_MADE_BETWEEN_SWEEPS = 50


class PreviewCache:
    """Safe to share between threads and processes. The folder may be deleted at any moment."""

    def __init__(self, folder: Path, room: int = _ROOM) -> None:
        self._folder = folder
        self._room = room
        self._making: dict[str, threading.Lock] = {}
        self._made = itertools.count()

    def get(self, name: str, write: Callable[[Path], None]) -> bytes:
        """The file's content. If it is missing, one caller has `write` make it and the others wait."""
        path = self._folder / name
        with self._making.setdefault(name, threading.Lock()):
            try:
                with contextlib.suppress(FileNotFoundError):
                    os.utime(path)
                    return path.read_bytes()
                return self._make(path, write)
            except OSError as error:
                raise Unavailable(f"A preview cannot be kept in {self._folder} ({error.strerror}).") from None
            finally:
                self._making.pop(name, None)

    def _make(self, path: Path, write: Callable[[Path], None]) -> bytes:
        self._folder.mkdir(parents=True, exist_ok=True)
        if next(self._made) % _MADE_BETWEEN_SWEEPS == 0:
            self._sweep()
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            write(new := Path(scratch, path.name))
            content = new.read_bytes()
            new.replace(path)
        return content

    def _sweep(self) -> None:
        """Delete what was used longest ago, until the rest fits."""
        files = []
        for path in self._folder.glob("*.*"):
            with contextlib.suppress(FileNotFoundError):
                files.append((path.stat(), path))
        kept = 0
        for details, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            if (kept := kept + details.st_size) > self._room:
                path.unlink(missing_ok=True)
