"""Remembers what a saved detector has searched, so that the next run takes only what is new."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from nextclip.client.exchange import write_whole
from nextclip.client.saved_detector import Searched
from nextclip.media.files import VideoFile, absolute
from nextclip.values.errors import InvalidArgument


@dataclass(frozen=True)
class _Entry:
    settings: str
    result: Searched


_LINE = TypeAdapter(_Entry)


class Journal:
    """A hidden file beside the output, with a line for each file as soon as it is done."""

    def __init__(self, output: Path, settings: str, roots: Sequence[Path], again: bool) -> None:
        """It keeps what these `settings` found under these `roots`, even in files deleted since."""
        self._path, self._settings = output.with_name(f".{output.name}.done"), settings
        self.results: dict[Path, Searched] = {}
        folders = set(map(absolute, roots))
        for entry in () if again else self._entries():
            result = entry.result
            if entry.settings == settings and not folders.isdisjoint([result.path, *result.path.parents]):
                self.results[result.path] = result
        write_whole(self._path, b"".join(map(self._line, self.results.values())))

    def has(self, file: VideoFile) -> bool:
        done = self.results.get(file.path)
        return done is not None and (done.size, done.modified_ns) == (file.size, file.modified_ns)

    def add(self, result: Searched) -> None:
        """A file that could not be read is tried again by the next run."""
        self.results[result.path] = result
        try:
            with self._path.open("ab") as file:
                file.write(b"" if result.problem else self._line(result))
        except OSError as error:
            raise InvalidArgument(f"Cannot write {self._path} ({error.strerror}).") from None

    def _line(self, result: Searched) -> bytes:
        return _LINE.dump_json(_Entry(self._settings, result)) + b"\n"

    def _entries(self) -> Iterable[_Entry]:
        for line in self._path.read_bytes().splitlines() if self._path.is_file() else ():
            with contextlib.suppress(ValidationError):  # a run was killed in the middle of this line
                yield _LINE.validate_json(line)
