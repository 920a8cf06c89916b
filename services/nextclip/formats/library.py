"""The project's videos as a file needs them: found by the names that other tools use, with their clocks."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

import numpy as np

from al_core.arrays import Floats, Ints
from nextclip.media.files import VIDEO_ENDINGS
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import InvalidArgument
from nextclip.values.text import printable
from nextclip.values.timeline import Timeline
from nextclip.values.video_names import file_name, is_of_other_recording, is_of_other_time_or_camera

_UPLOADED = re.compile(r"(?:^|/)upload/\d+/[0-9a-f]{8}-([^/]+)$")  # Label Studio's copy of a file
_ROOT = re.compile(r"[/\\~]|[a-zA-Z]:")


class _File(NamedTuple):
    video_id: str
    folders: list[str]


_Index = dict[str, list[_File]]


@dataclass(eq=False)
class Footage:
    row: VideoRow
    name: str
    load: Callable[[VideoRow], Timeline]

    @cached_property
    def timeline(self) -> Timeline:
        return self.load(self.row)

    @property
    def seconds(self) -> Floats:
        """(frames + 1,): when each frame appears, and when the last one ends."""
        return self.timeline.seconds

    def frames_between(self, seconds: Floats) -> Ints:
        """(n, 2) spans of frames for (n, 2) spans of seconds. Each end moves to the nearest change of frame.

        A span too short for that keeps the frame that is on screen in the middle of it.
        """
        spans = np.searchsorted((self.seconds[:-1] + self.seconds[1:]) / 2, seconds)
        showing = np.searchsorted(self.seconds[1:-1], seconds.mean(axis=1), "right")
        return np.where(spans[:, :1] < spans[:, 1:], spans, showing[:, None] + [0, 1])


class Library:
    def __init__(self, footage: Iterable[Footage], sources: Iterable[tuple[str, str, str | None]]) -> None:
        """`sources` has the video id, name and path of each file."""
        self.videos = {video.row.id: video for video in footage}
        self._sources = list(sources)
        self._exact = {printable(name): video_id for video_id, name, _ in self._sources}  # as XML holds it
        self._exact |= {name: video_id for video_id, name, _ in self._sources}
        self._claims: dict[str, tuple[str, str]] = {}

    def match(self, reference: str) -> Footage | None:
        """By name or id; or else whatever the case, slashes, file ending, or folders above the name.

        Folders that are another recording's, such as those of another day, leave it unmatched.
        """
        if video := self.videos.get(self._exact.get(reference, reference)):
            self._claim(video, reference, None)
            return video
        given = path_in(reference)
        path, rooted = _folded(given), given != reference or bool(_ROOT.match(given))
        names, endings = self._indexes
        attempts = [(names, path), *((endings, key) for key in _with_and_without_v(path))]
        if "upload/" in reference and "/" not in path:
            attempts.append((self._as_uploaded, path))
        for index, key in attempts:
            if video := self._only(reference, (file.video_id for file in index.get(key, ()))):
                self._claim(video, reference, None)
                return video
        parts = path.split("/")
        for at in range(1, len(parts)):
            named = names.get("/".join(parts[at:]), [])
            fitting = (file for file in named if not is_of_other_recording(parts[:-1], file.folders, rooted))
            if video := self._only(reference, (file.video_id for file in fitting)):
                self._claim(video, reference, "/".join(parts[:at]))
                return video
        return None

    def match_label_file(self, path: str) -> Footage | None:
        """The video that a label file is named after, wherever that file lies, unless it lies in the folder
        of another day or camera."""
        parts = _folded(path).split("/")
        names, endings = self._indexes
        for key in ("/".join(parts[at:]) for at in range(len(parts))):
            for files in [names.get(key, []), *(endings.get(key, []) for key in _with_and_without_v(key))]:
                fitting = (file for file in files if not is_of_other_time_or_camera(parts[:-1], file.folders))
                if video := self._only(key, (file.video_id for file in fitting)):
                    return video
        return None

    def _only(self, reference: str, video_ids: Iterable[str]) -> Footage | None:
        found = sorted((self.videos[video_id] for video_id in set(video_ids)), key=lambda video: video.name)
        if len(found) > 1:
            either = " or ".join(repr(video.name) for video in found[:5])
            raise InvalidArgument(f"{reference!r} could be {either}. Use one of those names.")
        return found[0] if found else None

    def _claim(self, video: Footage, reference: str, dropped: str | None) -> None:
        """Files of one name in two folders are two videos, and the project's can only be one of them."""
        if dropped is None and "/" not in reference:
            return
        folders, other = self._claims.setdefault(video.row.id, (dropped or "", reference))
        if folders != (dropped or ""):
            raise InvalidArgument(
                f"Both {other!r} and {reference!r} could be the project's {video.name!r}. "
                "Add the folder that holds both, so that their names differ."
            )

    @cached_property
    def _indexes(self) -> tuple[_Index, _Index]:
        """The files by their names, and by each ending of their paths."""
        names: _Index = defaultdict(list)
        endings: _Index = defaultdict(list)
        for video_id, name, path in self._sources:
            whole = _folded(path or name)
            file = _File(video_id, whole.split("/")[:-1])
            for key in {_folded(name), without_ending(_folded(name))}:
                names[key].append(file)
            for parts in (whole.split("/"), without_ending(whole).split("/")):
                for at in range(len(parts)):
                    endings["/".join(parts[at:])].append(file)
        return names, endings

    @cached_property
    def _as_uploaded(self) -> _Index:
        """The files by the names that Label Studio gives its copies."""
        index: _Index = defaultdict(list)
        for name, files in self._indexes[0].items():
            index[re.sub(r"[^-\w.]", "", file_name(name))] += files
        return index


def _with_and_without_v(path: str) -> list[str]:
    return [path, path.removeprefix("v_"), f"v_{path}"]


def without_ending(name: str) -> str:
    stem, _, ending = name.rpartition(".")
    return stem if stem and ending.lower() in VIDEO_ENDINGS else name


def path_in(reference: str) -> str:
    """Without an address's host and query, which may hold a signature."""
    if re.match(r"\w+://[^\[\]/]*/|/data/", reference):
        address = urlsplit(reference)
        reference = parse_qs(address.query).get("d", [unquote(address.path)])[0]  # ?d= is a local file
    uploaded = _UPLOADED.search(reference)
    return uploaded[1] if uploaded else reference


def _folded(path: str) -> str:
    # Label Studio turns the spaces of an uploaded file's name into underscores.
    text = unicodedata.normalize("NFKC", path).strip().casefold().replace("\\", "/").replace(" ", "_")
    return text.removeprefix("./").strip("/")
