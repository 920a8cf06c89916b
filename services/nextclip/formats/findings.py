"""What a file says, in the project's own videos, frames and pixels. Every reader adds to one of these."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from al_core.arrays import Floats, Ints
from nextclip.formats.documents import Document, Place, refuse
from nextclip.formats.library import Footage, Library, without_ending
from nextclip.formats.paths import Path
from nextclip.formats.spans import Spans, check_spans
from nextclip.values.errors import InvalidArgument, NextclipError, NotFound, OutsideVideo
from nextclip.values.exchange import ImportOptions
from nextclip.values.labels import Action, Box, label_key
from nextclip.values.limits import check_label

NO_BOX = (math.nan,) * 4
LATE_SECONDS = 1.0  # times are rounded, and other tools measure a video's length otherwise


@dataclass(frozen=True)
class FoundTrack:
    video: int
    label: int
    frames: tuple[int, int]
    key_frames: dict[int, Box | None]


class Findings:
    def __init__(self, library: Library, options: ImportOptions, action_labels: Collection[str]) -> None:
        self.library, self.options = library, options
        self.videos: list[Footage] = []
        self.labels: list[str] = []
        self.batches: list[tuple[Spans, Place]] = []
        self.tracks: list[FoundTrack] = []
        self.filled_frames = 0
        """Of the tracks in formats that have a row for every frame, gaps included."""
        self.mentioned: set[tuple[int, float, float]] = set()
        """Each video that the file names, and the frames of it that the file is about."""
        self.asked: set[int] = set()
        """The action labels that the file is about."""
        self.observed: set[int] = set()
        """The videos of the BORIS observations so far."""
        self.unmatched: dict[str, None] = {}
        self.notes: Counter[str] = Counter()
        """Each has a {} for its count."""
        self._known, self._action_labels = action_labels, set(map(label_key, action_labels))
        self._positions: dict[str, int] = {}
        self._label_codes: dict[str, int] = {}
        self._references: set[str] = set()
        self._rows: list[tuple[float, ...]] = []
        self._places: list[str] = []

    def note(self, text: str) -> None:
        self.notes[text] = 1

    def knows(self, label: str) -> bool:
        return label_key(label) in self._action_labels

    def names_videos(self, texts: Iterable[str]) -> bool:
        """Whether any looks like a video's file, or is what one of the project's is called."""
        return any(without_ending(text) != text or text.casefold() in self._stems for text in texts)

    @cached_property
    def _stems(self) -> set[str]:
        return {without_ending(v.name).rpartition("/")[2].casefold() for v in self.library.videos.values()}

    def video(self, reference: str) -> int:
        """Its position, or -1 if the project lacks it."""
        if self.options.video:
            self._references.add(reference)
            if len(self._references) > 1:
                raise InvalidArgument("it is about several videos, so --video cannot name the one.")
        found = self.library.match(self.options.video or reference)
        if found is None and self.options.video:
            raise NotFound(f"the project has no video {self.options.video!r}.")
        if found is None:
            self.unmatched[reference.encode(errors="replace").decode()] = None
            return -1
        return self.position(found)

    def position(self, video: Footage) -> int:
        if video.row.id not in self._positions:
            self._positions[video.row.id] = len(self.videos)
            self.videos.append(video)
        return self._positions[video.row.id]

    def video_of(self, document: Document, *names: str) -> int:
        """For a file about one video: by any of these names, or else by the file's name or its folder's."""
        path = document.path.parent / document.path.stem
        if path.name.lower() in ("gt", "det", "annotations", "output"):
            path = path.parent.parent if path.parent.name.lower() in ("gt", "det") else path.parent
        parts = [part.removesuffix(".zip") for part in path.parts]
        stated, whole = [name for name in names if name], "/".join(parts)
        own = dict.fromkeys([whole, re.sub("_(gt|labels|predictions)$", "", whole)])
        matches = map(self.library.match, stated) if stated else map(self.library.match_label_file, own)
        if not self.options.video and (found := next(filter(None, matches), None)):
            return self.position(found)
        self.notes[
            "{} named no video of the project. For a file about one video, give --video.|file"
        ] += not self.options.video
        return self.video(stated[0] if stated else "/".join(parts[-1:]) or document.path.name)

    def label(self, name: str, place: str) -> int:
        """Its position, or -1 if another label was asked for."""
        if name not in self._label_codes:
            try:
                checked = (
                    check_label(name.strip() or self.options.label) if name or self.options.label else ""
                )
            except NextclipError as error:
                raise type(error)(f"{place}: {error}") from None
            if checked not in self._known:
                checked = checked.replace("\xa0", " ")
            wanted = label_key(self.options.label) in ("", label_key(checked))
            self._label_codes[name] = len(self.labels) if wanted else -1
            self.labels += [checked] * wanted
        return self._label_codes[name]

    def is_action(self, label: str, kind: str = "") -> bool:
        if kind or self.options.boxes:
            return kind in ("action", "span", "drawn") or (not kind and self.options.boxes == "actions")
        return label_key(label or self.options.label) in self._action_labels

    def skips_detections(self, count: int) -> bool:
        if not self.options.detections:
            self.notes[
                "{} left out, as a model made them. --detections takes them for labels.|detection"
            ] += count
        return not self.options.detections

    def scales(self, video: int, width: float = 0, height: float = 0) -> tuple[float, float]:
        """From the pixels that boxes were drawn in to the video's."""
        if self.options.picture:
            if not (
                size := re.fullmatch(r"([1-9]\d*)\s*[x\u00d7]\s*([1-9]\d*)", self.options.picture.lower())
            ):
                raise InvalidArgument(f"the picture's size is written 720x405, not {self.options.picture!r}.")
            width, height = int(size[1]), int(size[2])
        row = self.videos[video].row
        return row.width / (width or row.width), row.height / (height or row.height)

    def to_frames(self, video: Ints, seconds: Floats, place: Place) -> Floats:
        """(n, 2) spans of seconds as frames. NaN stays NaN."""
        seconds = seconds - self.options.offset
        length = np.array([footage.row.seconds for footage in self.videos])[video]
        start, end = np.nan_to_num(seconds[:, 0]), np.where(np.isnan(seconds[:, 1]), length, seconds[:, 1])
        refuse(
            end < start,
            place,
            lambda at: f"the span ends at {end[at]:g} s, before its start, {start[at]:g} s.",
        )
        refuse(
            (start < -LATE_SECONDS) | (start >= length) | (end > length + LATE_SECONDS),
            place,
            lambda at: (
                f"{start[at]:g} s to {end[at]:g} s is outside {self.videos[video[at]].name}, which lasts "
                f"{length[at]:.2f} s. If the video was cut from a longer one, give --offset."
            ),
            OutsideVideo,
        )
        frames = np.column_stack([start, end])
        timed = np.flatnonzero(~np.isnan(seconds).all(axis=1))
        timed = timed[np.argsort(video[timed], kind="stable")]
        for rows in np.split(timed, np.flatnonzero(np.diff(video[timed])) + 1) if len(timed) else []:
            frames[rows] = self.frames_between(video[rows[0]], frames[rows])
        return np.where(np.isnan(seconds), np.nan, frames)

    def frames_between(self, video: int, seconds: Floats) -> Ints:
        footage = self.videos[video]
        if footage.timeline.guessed:
            rate = footage.row.frames / footage.row.seconds
            self.note(
                f"The frame rate of {footage.name}, {rate:g} a second, is a guess, and its seconds "
                "were read at that. If it is wrong, add the video with --fps and import again."
            )
        return footage.frames_between(seconds)

    def add_spans(self, spans: Spans, place: Place) -> None:
        """Rows must be of matched videos and wanted labels."""
        if not len(spans.video):
            return
        watched = check_spans(spans, self.videos, self.labels, place)
        self.asked.update(np.unique(spans.label).tolist())
        self.batches.append((spans._replace(watched=watched), place))

    def add_viewing(
        self, video: int, label: str, actions: Sequence[Action], watched: tuple[float, float], place: str
    ) -> None:
        """With no actions, it says that the label is absent. Call `flush` after the last."""
        if (code := self.label(label, place)) >= 0:
            rows: list[tuple[float, ...]] = [
                (action.start_frame, action.end_frame, *(action.box or NO_BOX)) for action in actions
            ]
            self._rows += [(video, code, *row, *watched) for row in rows or [(math.nan, math.nan, *NO_BOX)]]
            self._places += [place] * (len(rows) or 1)

    def add_answer(
        self,
        video: int,
        actions: Iterable[tuple[str, Action]],
        within: tuple[int, int],
        stated: Iterable[tuple[str, int, int]],
        place: str,
    ) -> None:
        """Labelled actions found `within` some frames, or in the frames `stated` to be watched for them."""
        by_label: dict[str, list[Action]] = {}
        for label, action in actions:
            by_label.setdefault(label, []).append(action)
        spoken_for = set()
        for label, start, end in stated:
            found = by_label.get(label, [])
            self.add_viewing(
                video,
                label,
                [a for a in found if a.start_frame < end and start < a.end_frame],
                (start, end),
                place,
            )
            by_label[label] = [a for a in found if a.start_frame >= end or start >= a.end_frame]
            spoken_for.add(label)
        for label, found in by_label.items():
            for action in found:  # one beyond the stated frames says nothing of those around it
                watched = (action.start_frame, action.end_frame) if label in spoken_for else within
                self.add_viewing(video, label, [action], watched, place)

    def add_paths(self, video: int, paths: Iterable[Path], place: str) -> list[tuple[str, Action]]:
        """Keeps those that are tracks, and returns the actions of the others."""
        footage, actions = self.videos[video], []
        for path in paths:
            if not any(point.box for point in path.points):
                self.notes["{} left out, never being in the picture.|track"] += 1
                continue
            for frame in (
                path.points[0].frame,
                path.points[-1].frame - (not path.points[-1].box),
                path.within[0],
                path.within[1] - 1,
            ):
                if not 0 <= frame < footage.row.frames:
                    raise OutsideVideo(
                        f"{place}: a box of {path.label or 'a track'} on frame {frame} is outside "
                        f"{footage.name}, whose frames are 0:{footage.row.frames}."
                    )
            if self.is_action(path.label, path.kind):
                actions += [
                    (path.label, action) for action in path.actions(footage.row.width, footage.row.height)
                ]
            elif (label := self.label(path.label, place)) >= 0:
                self.tracks.append(FoundTrack(video, label, *path.track()))
        return actions

    def flush(self) -> None:
        rows, places = np.array(self._rows).reshape(-1, 10), self._places
        self._rows, self._places = [], []
        video, label = rows[:, :2].T.astype(np.int64)
        self.add_spans(Spans(video, label, rows[:, 2:4], rows[:, 4:8], rows[:, 8:]), places.__getitem__)
