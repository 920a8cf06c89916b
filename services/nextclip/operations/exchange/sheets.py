"""Gathers what an export asks for, as a sheet for each video or clip."""

import functools
from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection

from nextclip.formats.sheets import Entry, Sheet, SheetTrack
from nextclip.operations.dispatch import perform
from nextclip.operations.exchange.imports import footage_of, library_of
from nextclip.operations.labels.label_names import known_label
from nextclip.operations.tracks.paths import boxes_of
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import annotations, held_out, imports, links, sources, tasks, tracks, versions
from nextclip.values.errors import InvalidArgument, NotReady
from nextclip.values.exchange import USEFUL_SCORE
from nextclip.values.formats import FORMATS, Format
from nextclip.values.requests.detections import DetectRequest
from nextclip.values.requests.exports import ExportRequest
from nextclip.values.requests.selection import SelectRequest
from nextclip.values.tasks import BATCH


class Gathering:
    """The project as it stands. What cannot be written is counted in `notes`."""

    def __init__(self, workspace: Workspace, request: ExportRequest, format: Format) -> None:
        self._workspace, self._request, self._format = workspace, request, format
        self._sheets: dict[str, Sheet] = {}
        self.notes = Counter[str]()
        self.partly_watched = 0
        wanted = request.include or ("labels", "tracks")
        with workspace.database.read() as db:
            only = request.video and sources.find(db, request.video).id
            every = library_of(workspace, db).videos.items()
            self._videos = {key: video for key, video in every if only in ("", key) and not video.row.removed}
            self.held_out = held_out.video_ids(db)
            self._paths = {video_id: path for video_id, _, path in reversed(imports.files(db))}
            label = request.label.strip() and known_label(db, request.label, of_tracks_too=True)
            labels = [name for name in versions.label_names(db) if label in ("", name)]
            if "labels" in wanted:
                self._add_labels(annotations.stretches(db, label))
            if "tracks" in wanted:
                self._add_tracks(db, tracks.ids(db, label, only))
        for name in labels:
            try:
                if "detections" in wanted:
                    self._add_detections(name)
                if "events" in wanted:
                    self._add_events(name)
            except NotReady as error:
                self.notes[str(error)] = 1

    @property
    def sheets(self) -> list[Sheet]:
        return sorted(self._sheets.values(), key=lambda sheet: sheet.video.name)

    def _sheet(self, video_id: str) -> Sheet:
        if video_id not in self._sheets:
            video, original = (
                self._videos[video_id],
                functools.partial(self._workspace.folder.video_file, video_id),
            )
            file = self._paths.get(video_id) or video.name
            self._sheets[video_id] = Sheet(video, 0, video.row.frames, file=file, original=original)
        return self._sheets[video_id]

    def _add_labels(self, stretches: Iterable[annotations.Stretch]) -> None:
        left_out = 0
        for label, video_id, viewing in stretches:
            if video_id not in self._videos:
                continue
            whole = (viewing.start, viewing.end) == (0, self._videos[video_id].row.frames)
            if "labels" not in self._format.holds:
                self.notes["{} left out, as this format holds no actions.|annotation"] += 1
            elif whole or self._format.says_watched or self._request.partial:
                self._sheet(video_id).viewings.append((label, viewing))
            else:
                self.partly_watched += 1
                left_out += len(viewing.actions)
        self.notes[
            f"{{}} of partly watched videos left out, with {left_out:,} of the actions: other readers of "
            "this format would take the unwatched frames for negatives.|annotation"
        ] += self.partly_watched

    def _add_tracks(self, db: Connection, track_ids: Iterable[int]) -> None:
        for info, row in (tracks.get(db, track_id) for track_id in track_ids):
            if row.id not in self._videos:
                continue
            if "tracks" not in self._format.holds:
                self.notes["{} left out, as this format holds none.|track"] += 1
                continue
            keys = {key.frame: key.box for key in info.key_frames}
            follow = functools.partial(boxes_of, self._workspace, info.id)
            track = SheetTrack(
                info.label, info.start_frame, info.end_frame, keys, follow, self._request.every_frame
            )
            self._sheet(row.id).tracks.append(track)

    def _add_detections(self, label: str) -> None:
        least = USEFUL_SCORE if self._request.min_score is None else self._request.min_score
        for video_id in (key for key, video in self._videos.items() if video.row.indexed):
            if found := perform(self._workspace, DetectRequest(video_id, label, least)).detections:
                self._sheet(video_id).detections += found

    def _add_events(self, label: str) -> None:
        from nextclip.operations.results.events import list_events  # slow to import

        asked = self._request
        wanted = asked.min_score, asked.recall, asked.precision
        for event in list_events(self._workspace, label, asked.video, *wanted):
            if event.video_id in self._videos:
                entry = Entry._make(getattr(event, name) for name in Entry._fields)
                self._sheet(event.video_id).events.append(entry._replace(score=round(event.score, 4)))


def next_clips(workspace: Workspace, request: ExportRequest, format: Format) -> list[Sheet]:
    """Leases them."""
    if not format.batches:
        able = " or ".join(name for name in FORMATS if FORMATS[name].batches)
        raise InvalidArgument(f"The next clips can be exported as {able}.")
    with workspace.database.read() as db:
        labels = (request.label,) if request.label else tuple(versions.label_names(db))
    selecting = SelectRequest(labels, request.next, annotator=BATCH, request_id=request.request_id)
    chosen = [task.id for task in perform(workspace, selecting).tasks]
    with workspace.database.write() as db:
        links.hold(db, chosen)
        return [sheet_of(workspace, db, task_id, request.min_score) for task_id in chosen]


def sheet_of(workspace: Workspace, db: Connection, task_id: str, min_score: float | None = None) -> Sheet:
    """Each weak suggestion costs its annotator a deletion, so only the likely ones are sent."""
    stored, least = tasks.get(db, task_id), USEFUL_SCORE if min_score is None else min_score
    task, likely = stored.task, [found for found in stored.task.suggestions if found.score >= least]
    video = footage_of(workspace, sources.find(db, stored.video_id), task.video)
    return Sheet(
        video, task.start_frame, task.end_frame, detections=likely, asked=task.labels, reason=task.reason
    )
