"""Finds video files and identifies them by content. Nothing here decodes."""

import hashlib
import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from nextclip.values.errors import UnreadableVideo
from nextclip.values.video_names import given_names
from nextclip.values.videos import SkippedFile

StrPath = str | os.PathLike[str]

_ENDINGS = """3g2 3gp asf avi dav divx dv f4v flv gif h264 h265 hevc m2t m2ts m2v m4v mjpeg mjpg mkv mod mov
    mp4 mpeg mpg mts mxf ogv qt rm rmvb ts vob webm wmv y4m"""
VIDEO_ENDINGS = frozenset(_ENDINGS.split())
"""What counts as a video inside a folder. A file that is named outright is tried whatever its ending."""


@dataclass(frozen=True)
class VideoFile:
    path: Path
    """Absolute."""
    name: str
    """Its path under the folder that was added, with the folders that tell it from other recordings."""
    size: int
    modified_ns: int

    @staticmethod
    def at(path: Path, name: str) -> "VideoFile":
        try:
            str(path).encode()
            details = path.stat()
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
    return Path(os.path.normpath(Path(path).expanduser().absolute()))


def skipped(path: Path, reason: object) -> SkippedFile:
    return SkippedFile(os.fsencode(path).decode(errors="replace"), str(reason))


def find_videos(paths: Iterable[StrPath]) -> tuple[list[VideoFile], list[SkippedFile]]:
    """The files named, and the videos under the folders named, each once."""
    found: dict[Path, VideoFile] = {}
    problems: list[SkippedFile] = []
    for given in map(absolute, paths):
        base, candidates = (
            (given, list(_walk(given, problems))) if given.is_dir() else (given.parent, [given])
        )
        if not candidates:
            problems.append(skipped(given, "the folder holds no video files"))
        for path in candidates:
            try:
                found.setdefault(path, VideoFile.at(path, path.relative_to(base).as_posix()))
            except UnreadableVideo as error:
                problems.append(skipped(path, error))
    names = given_names({path.as_posix(): file.name for path, file in found.items()})
    return [replace(file, name=names[path.as_posix()]) for path, file in found.items()], problems


def _walk(folder: Path, problems: list[SkippedFile]) -> Iterator[Path]:
    def report(error: OSError) -> None:
        problems.append(skipped(Path(error.filename), f"it cannot be read ({error.strerror})"))

    visited = set()
    for parent, folders, names in os.walk(folder, onerror=report, followlinks=True):
        real = Path(parent).resolve()
        if real in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if is_video_name(name):
                yield Path(parent, name)


def content_id(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise UnreadableVideo(f"it cannot be read ({error.strerror})") from None
