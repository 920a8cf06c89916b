"""A folder of numbered pictures is a video. It travels to a server as a zip. Nothing here decodes."""

import contextlib
import hashlib
import io
import itertools
import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from nextclip.values.errors import UnreadableVideo

PICTURE_ENDINGS = frozenset({"bmp", "jpeg", "jpg", "pgm", "png", "ppm", "tif", "tiff", "webp"})
_LARGEST_PICTURE = 2**28  # bytes
_NUMBERED = re.compile(r"(.*?)(\d{1,18})(\D*)", re.ASCII | re.DOTALL)


class Pictures(NamedTuple):
    names: list[str]
    """In the order of their frames."""
    read: Callable[[str], bytes]


def numbered_pictures(folder: Path) -> list[Path]:
    with os.scandir(folder) as entries:
        return [folder / name for name in series(entry.name for entry in entries if entry.is_file())]


def series(names: Iterable[str]) -> list[str]:
    """The frames in order: the longest series of pictures whose names differ only in numbers, from two."""
    pictures = [
        name
        for name in names
        if name.rpartition(".")[2].lower() in PICTURE_ENDINGS and not name.rpartition("/")[2].startswith(".")
    ]
    alike: dict[str, list[str]] = defaultdict(list)
    for name in sorted(pictures):
        alike[re.sub(r"\d+", "0", name.lower())].append(name)
    longest = max(alike.values(), key=len, default=[])
    if len(longest) < 2:
        return []
    return sorted(longest, key=lambda name: [int(number) for number in re.findall(r"\d{1,30}", name)])


def missing_numbers(names: list[str]) -> int:
    """How often a picture's number is further from the last than the usual step."""
    parts = [_NUMBERED.fullmatch(name) for name in names]
    numbers = [int(part[2]) for part in parts if part]
    steps = [after - before for before, after in itertools.pairwise(numbers)]
    return sum(step != 1 for step in steps) if steps.count(1) > len(steps) / 2 else 0


def holds_pictures(path: Path) -> bool:
    """Whether it is a folder or a zip, and so not a video file."""
    if path.is_dir():
        return True
    with contextlib.suppress(OSError), path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"
    return False


@contextlib.contextmanager
def opened(path: Path) -> Iterator[Pictures]:
    try:
        with contextlib.ExitStack() as closing:
            if path.is_dir():
                names = [picture.name for picture in numbered_pictures(path)]
                pictures = Pictures(names, lambda name: _read(path.joinpath(name).open("rb")))
            else:
                archive = closing.enter_context(zipfile.ZipFile(path))
                pictures = Pictures(series(archive.namelist()), lambda name: _read(archive.open(name)))
            if not pictures.names:
                raise UnreadableVideo("it holds no numbered pictures")
            yield pictures
    except OSError as error:
        raise UnreadableVideo(f"it cannot be read ({error.strerror})") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise UnreadableVideo(f"the zip cannot be read ({error})") from error


def _read(source: IO[bytes]) -> bytes:
    with source:
        content = source.read(_LARGEST_PICTURE + 1)
    if len(content) > _LARGEST_PICTURE:
        raise UnreadableVideo(f"one of its pictures has more than {_LARGEST_PICTURE:,} bytes")
    return content


class _Hashing(io.RawIOBase):
    """Hashes what is written, and passes it on. It cannot seek, so a zip is the same wherever it goes."""

    def __init__(self, target: IO[bytes] | None) -> None:
        self.digest, self._target = hashlib.sha256(), target

    def write(self, data: Any) -> int:
        self.digest.update(data)
        return self._target.write(data) if self._target else len(data)


def _zipped(folder: Path, target: IO[bytes] | None) -> str:
    sink = _Hashing(target)
    with opened(folder) as pictures, zipfile.ZipFile(sink, "w") as archive:
        for number, name in enumerate(pictures.names):
            entry = zipfile.ZipInfo(f"{number:07}.{name.rpartition('.')[2].lower()}")
            entry.create_system = 0
            archive.writestr(entry, pictures.read(name))
    return sink.digest.hexdigest()


def pack(folder: Path, target: Path) -> None:
    """Write the pictures as a zip. The same pictures in the same order always give the same bytes."""
    with target.open("wb") as file:
        _zipped(folder, file)


def content_id(folder: Path) -> str:
    """The SHA-256 of what `pack` writes."""
    return _zipped(folder, None)
