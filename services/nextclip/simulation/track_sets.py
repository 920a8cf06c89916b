"""Reads a set of videos with true boxes: `videos/NAME.*` and `truth/NAME.csv`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from al_core.tracking import boxes
from nextclip.formats.labelled_sets import TRACK_COLUMNS, read_true_tracks
from nextclip.media.decoding import frames
from nextclip.media.frame_reader import FrameRange, FrameReader, PictureCache
from nextclip.values.errors import InvalidArgument, NotFound, OutsideVideo, did_you_mean
from nextclip.values.labels import Box


@dataclass(frozen=True)
class TrueTrack:
    name: str
    start: int
    truth: boxes.Path
    """From frame `start` on."""


class TrueVideo:
    def __init__(self, truth_file: Path) -> None:
        self.name = truth_file.stem
        files = [path for path in (truth_file.parents[1] / "videos").glob("*") if path.stem == self.name]
        if not files:
            raise NotFound(f"there is no video named {self.name} in {truth_file.parents[1] / 'videos'}")
        self._path = min(files)
        for frame in frames(self._path, threads=2):
            self._count, self.size = frame.index + 1, (frame.shown.width, frame.shown.height)
        self.tracks = [self._track(name, rows) for name, rows in read_true_tracks(truth_file).items()]
        self._pictures = PictureCache()
        self._readers: dict[tuple[int, int], FrameReader] = {}

    def frames(self, track: TrueTrack, size: tuple[int, int]) -> FrameRange:
        reader = self._readers.setdefault(size, FrameReader(self._path, self._count, size, self._pictures))
        return FrameRange(lambda: reader, track.start, track.start + len(track.truth))

    def _track(self, name: str, rows: dict[int, Box | None]) -> TrueTrack:
        span = range(min(rows), max(rows) + 1)
        if span.start < 0 or span.stop > self._count:
            raise OutsideVideo(f"track {name} has frames outside the video's 0 to {self._count - 1}")
        if len(span) > len(rows):
            missing = next(frame for frame in span if frame not in rows)
            raise InvalidArgument(f"track {name} has no row for frame {missing}")
        truth = boxes.clip_to_picture(np.array([boxes.as_row(rows[frame]) for frame in span]), *self.size)
        if not boxes.visible(truth).any():
            raise InvalidArgument(f"track {name} is never visible")
        return TrueTrack(name, span.start, truth)


def truth_files(folder: Path, names: Sequence[str] = ()) -> list[Path]:
    """Of the named videos, or of all."""
    found = {path.stem: path for path in sorted((folder / "truth").glob("*.csv"))}
    if not found:
        raise NotFound(
            f"There is no set of tracks in {folder}. It needs videos/NAME.mp4, "
            f"and truth/NAME.csv with the columns {','.join(TRACK_COLUMNS)}."
        )
    for name in names:
        if name not in found:
            raise NotFound(f"The set has no video {name!r}.{did_you_mean(name, found)}")
    return [found[name] for name in dict.fromkeys(names or found)]
