"""The project's videos as a file needs them: found by the names that other tools use, with their clocks."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import parse_qs, unquote, urlsplit

import numpy as np

from al_core.arrays import Floats, Ints
from nextclip.media.files import VIDEO_ENDINGS
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import InvalidArgument
from nextclip.values.timeline import Timeline

_UPLOADED = re.compile(r"(?:^|/)upload/\d+/[0-9a-f]{8}-([^/]+)$")  # Label Studio's copy of a file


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
        self._exact = {name: video_id for video_id, name, _ in self._sources}
        self._claims: dict[str, tuple[str, str]] = {}

    def match(self, reference: str) -> Footage | None:
        """By name or id; or else whatever the case, slashes, file ending, or folders above the name."""
        if video := self.videos.get(self._exact.get(reference, reference)):
            self._claim(video, reference, None)
            return video
        path = _folded(path_in(reference))
        names, endings = self._indexes
        parts = path.split("/")
        attempts: list[tuple[dict[str, set[str]], str, str | None]] = [(names, path, None)]
        attempts += [(endings, other, None) for other in (path, path.removeprefix("v_"), f"v_{path}")]
        attempts += [(names, "/".join(parts[at:]), "/".join(parts[:at])) for at in range(1, len(parts))]
        for index, key, dropped in attempts:
            found = sorted((self.videos[video_id] for video_id in index.get(key, ())), key=lambda v: v.name)
            if len(found) > 1:
                either = " or ".join(repr(video.name) for video in found[:5])
                raise InvalidArgument(f"{reference!r} could be {either}. Use one of those names.")
            if found:
                self._claim(found[0], reference, dropped)
                return found[0]
        return None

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
    def _indexes(self) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
        names: dict[str, set[str]] = defaultdict(set)
        endings: dict[str, set[str]] = defaultdict(set)
        for video_id, name, path in self._sources:
            for key in (_folded(name), without_ending(_folded(name))):
                names[key].add(video_id)
            whole = _folded(path or name)
            for parts in (whole.split("/"), without_ending(whole).split("/")):
                for at in range(len(parts)):
                    endings["/".join(parts[at:])].add(video_id)
        return names, endings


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
