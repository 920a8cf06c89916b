"""Finds video files and identifies them by content. Nothing here decodes."""

import hashlib
import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from nextclip.media import picture_folders
from nextclip.values.errors import InvalidArgument, UnreadableVideo
from nextclip.values.video_names import given_names
from nextclip.values.videos import SkippedFile

StrPath = str | os.PathLike[str]

_ENDINGS = """264 265 3g2 3gp asf avc avi cine dav divx dv f4v flv gif h264 h265 hevc ivf m1v m2t m2ts m2v m4v
    mj2 mjpeg mjpg mkv mod mov mp4 mpe mpeg mpg mts mxf nut ogv qt rm rmvb tod ts vob webm wmv y4m"""
VIDEO_ENDINGS = frozenset(_ENDINGS.split())
"""What counts as a video inside a folder. A file that is named outright is tried whatever its ending."""
_BESIDE_VIDEOS = {"csv", "json", "md", "txt", "xml", *picture_folders.PICTURE_ENDINGS}
_FEWEST_PICTURES = 10  # in a folder that was not named outright; fewer are likelier to be photos
_PLAIN_FOLDERS = {"frames", "images", "img", "img1", "imgs"}  # their video is named after the folder above
_MOST_NAMED = 20


@dataclass(frozen=True)
class VideoFile:
    path: Path
    """Absolute. It may be a folder of numbered pictures."""
    name: str
    """Its path under the folder that was added, with the folders that tell it from other recordings."""
    size: int
    modified_ns: int

    @staticmethod
    def at(path: Path, name: str) -> "VideoFile":
        try:
            str(path).encode()
            details = path.stat()
            if stat.S_ISDIR(details.st_mode) and (pictures := picture_folders.numbered_pictures(path)):
                each = [picture.stat() for picture in pictures]
                size, modified = sum(one.st_size for one in each), max(one.st_mtime_ns for one in each)
                return VideoFile(path, name, size, modified)
        except UnicodeEncodeError:
            raise UnreadableVideo("its name is not valid text; rename it") from None
        except FileNotFoundError:
            raise UnreadableVideo("there is no such file or folder") from None
        except OSError as error:
            raise UnreadableVideo(f"it cannot be read ({error.strerror})") from None
        if not stat.S_ISREG(details.st_mode):
            raise UnreadableVideo("it is not an ordinary file")
        return VideoFile(path, name, details.st_size, details.st_mtime_ns)


def is_video_name(path: str) -> bool:
    return not path.rpartition("/")[2].startswith(".") and path.rpartition(".")[2].lower() in VIDEO_ENDINGS


def split_urls(paths: Sequence[StrPath]) -> tuple[list[str], list[StrPath]]:
    """Those like s3://... and file://..., which the project's own machines read, and the caller's files."""
    urls = [path for path in paths if isinstance(path, str) and path.startswith(("s3://", "file://"))]
    return urls, [path for path in paths if path not in urls]


def absolute(path: StrPath) -> Path:
    """Without following links: a link is known by its own name."""
    try:
        encoded = os.fsencode(path)
    except UnicodeEncodeError:
        encoded = b"\0"
    if b"\0" in encoded or len(encoded) > 4096 or max(map(len, re.split(rb"[/\\]", encoded))) > 255:
        raise InvalidArgument(f"No file can be named {os.fspath(path)[:60]!r}: it is too long, or not text.")
    return Path(os.path.normpath(Path(path).expanduser().absolute()))


def skipped(path: Path, reason: object) -> SkippedFile:
    return SkippedFile(os.fsencode(path).decode(errors="replace"), str(reason))


class Scan(NamedTuple):
    files: list[VideoFile]
    skipped: list[SkippedFile]
    notes: list[str]
    """They name the files that were passed over, as not being videos."""


def scan(paths: Iterable[StrPath]) -> Scan:
    """The files named, and the videos under the folders named, each once."""
    found: dict[Path, VideoFile] = {}
    problems: list[SkippedFile] = []
    notes: list[str] = []
    for given in map(absolute, paths):
        others: list[Path] = []
        candidates = list(_walk(given, problems, others)) if given.is_dir() else [given]
        if not candidates:
            problems.append(skipped(given, "the folder holds no video files"))
        if others:
            notes.append(_passed_over(given, others))
        for path in candidates:
            try:
                found.setdefault(path, VideoFile.at(path, _name(path, given)))
            except UnreadableVideo as error:
                problems.append(skipped(path, error))
    names = given_names({path.as_posix(): file.name for path, file in found.items()})
    files = [replace(file, name=names[path.as_posix()]) for path, file in found.items()]
    return Scan(files, problems, notes)


def find_videos(paths: Iterable[StrPath]) -> tuple[list[VideoFile], list[SkippedFile]]:
    return scan(paths)[:2]


def _name(path: Path, given: Path) -> str:
    named = path.parent if path.name.lower() in _PLAIN_FOLDERS and path.parent.name else path
    return named.relative_to(given).as_posix() if given in named.parents else named.name


def _passed_over(folder: Path, files: list[Path]) -> str:
    files.sort(key=lambda file: file.suffix[1:].lower() in _BESIDE_VIDEOS)  # the likeliest videos first
    names = ", ".join(skipped(file.relative_to(folder), "").path for file in files[:_MOST_NAMED])
    more = f" and {len(files) - _MOST_NAMED:,} more" if len(files) > _MOST_NAMED else ""
    return f"Passed over, as their endings are not a video's: {names}{more}. To try one, add it by its name."


def _walk(folder: Path, problems: list[SkippedFile], others: list[Path]) -> Iterator[Path]:
    """Video files, and folders that hold numbered pictures and no video. The other files go to `others`."""

    def report(error: OSError) -> None:
        problems.append(skipped(Path(error.filename), f"it cannot be read ({error.strerror})"))

    visited = set()
    for above, folders, names in os.walk(folder, onerror=report, followlinks=True):
        parent = Path(above)
        real = parent.resolve()
        if real in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        used = sorted(filter(is_video_name, names))
        yield from (parent / name for name in used)
        pictures = [] if used else picture_folders.series(names)
        if pictures and (parent == folder or len(pictures) >= _FEWEST_PICTURES):
            used = pictures
            yield parent
        others += [parent / name for name in sorted(set(names).difference(used)) if not name.startswith(".")]


def content_id(path: Path) -> str:
    if path.is_dir():
        return picture_folders.content_id(path)
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise UnreadableVideo(f"it cannot be read ({error.strerror})") from None
