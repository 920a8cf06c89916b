"""Writes labels, tracks, detections or the next clips to label as a file in any format."""

import functools
from collections import Counter
from dataclasses import replace

from sqlalchemy import Connection

from nextclip.formats.documents import pack
from nextclip.formats.library import Footage
from nextclip.formats.registry import WRITERS, Writer
from nextclip.formats.sheets import Sheet, SheetTrack
from nextclip.operations.dispatch import perform
from nextclip.operations.exchange.imports import check_choice, footage_of, library_of, worded
from nextclip.operations.labels.label_names import known_label
from nextclip.operations.tracks.paths import boxes_of
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import annotations, links, sources, tasks, tracks, versions
from nextclip.values.errors import InvalidArgument, NotFound, NotReady
from nextclip.values.exchange import EXPORT_FORMATS, LARGEST_PART, USEFUL_SCORE, Exported
from nextclip.values.requests.detections import DetectRequest
from nextclip.values.requests.exports import DownloadRequest, ExportRequest, Part
from nextclip.values.requests.selection import SelectRequest

_CONTENTS = ("labels", "tracks", "detections")


@ExportRequest.handler
def export(workspace: Workspace, request: ExportRequest) -> Exported:
    file = write_file(workspace, request)
    content, kept = sendable(workspace, file.content)
    return replace(file, content=content, download=kept)


def sendable(workspace: Workspace, content: bytes) -> tuple[bytes, str]:
    """The content or, if it is too large for a message, the id to `download` it by."""
    return (
        (content, "") if len(content) <= LARGEST_PART else (b"", workspace.folder.uploads.receive([content]))
    )


@DownloadRequest.handler
def download(workspace: Workspace, request: DownloadRequest) -> Part:
    if not (path := workspace.folder.uploads.find(request.download)):
        raise NotFound(f"There is no download {request.download!r}; they are kept for a day. Export again.")
    with path.open("rb") as file:
        file.seek(min(max(request.offset, 0), size := path.stat().st_size))
        return Part(file.read(LARGEST_PART), size)


def write_file(workspace: Workspace, request: ExportRequest) -> Exported:
    check_choice("format", request.format, EXPORT_FORMATS)
    name = request.format or "csv"
    writer, notes = WRITERS[name], Counter[str]()
    for part in request.include:
        check_choice(f"what {name} can hold", part, writer.holds)
    if request.next:
        sheets = _next_clips(workspace, request, writer)
    else:
        sheets = _as_it_stands(workspace, request, writer, notes)
    if writer.one_video and not sheets:
        raise NotReady(f"{name} holds only {' and '.join(writer.holds)}, and there are none to export.")
    several = len(sheets) > 1 and writer.files is not None
    archive = several if request.archive is None else request.archive
    if several and writer.one_video and not archive:
        raise InvalidArgument(
            f"{name} has a file for each video, and there are {len(sheets)}. Write a .zip, or give --video."
        )
    if archive:
        content, ending, media_type = pack(_files(sheets, writer)), "zip", "application/zip"
    else:
        content, ending, media_type = writer.write(sheets), writer.ending, writer.media_type
    viewings = [viewing for sheet in sheets for _, viewing in sheet.viewings]
    return Exported(
        f"nextclip-{name}.{ending}" if name != ending else f"nextclip.{ending}",
        media_type,
        content,
        videos=len({sheet.video.row.id for sheet in sheets}),
        actions=sum(len(viewing.actions) for viewing in viewings),
        negatives=sum(not viewing.actions for viewing in viewings),
        tracks=sum(len(sheet.tracks) for sheet in sheets),
        detections=sum(len(sheet.detections) for sheet in sheets),
        notes=worded(notes),
    )


def _files(sheets: list[Sheet], writer: Writer) -> dict[str, bytes]:
    if writer.files is None or (len(sheets) <= 1 and not writer.one_video):
        return {f"annotations.{writer.ending}": writer.write(sheets)}
    files: dict[str, bytes] = {}
    for sheet in sheets:
        own = writer.files(sheet)
        if not files.keys().isdisjoint(own):  # a.mp4 and a.avi keep their endings
            own = writer.files(replace(sheet, video=replace(sheet.video, name=f"{sheet.video.name}.mp4")))
        files |= own
    return files


def _as_it_stands(
    workspace: Workspace, request: ExportRequest, writer: Writer, notes: Counter[str]
) -> list[Sheet]:
    wanted = request.include or _CONTENTS[:2]
    sheets: dict[str, Sheet] = {}

    def sheet(video: Footage) -> Sheet:
        return sheets.setdefault(video.row.id, Sheet(video, 0, video.row.frames))

    with workspace.database.read() as db:
        videos = library_of(workspace, db).videos
        only = request.video and sources.find(db, request.video).id
        label = request.label.strip()
        track_ids = tracks.ids(db, label, only)
        labels = _labels(db, label, bool(track_ids))
        stretches = annotations.stretches(db, label) if "labels" in wanted else []
        stored = [tracks.get(db, track_id) for track_id in track_ids] if "tracks" in wanted else []
    for name, video_id, viewing in (stretch for stretch in stretches if only in ("", stretch.video_id)):
        whole = (viewing.start, viewing.end) == (0, videos[video_id].row.frames)
        if "labels" not in writer.holds:
            notes["{} left out, as this format holds no actions.|annotation"] += 1
        elif whole or writer.says_watched or request.partial:
            sheet(videos[video_id]).viewings.append((name, viewing))
        else:
            notes[
                "{} of partly watched videos left out: other readers of this format would take the rest "
                "for negatives. --partial writes them.|annotation"
            ] += 1
    for info, row in stored:
        if "tracks" in writer.holds:
            keys, follow = (
                {key.frame: key.box for key in info.key_frames},
                functools.partial(boxes_of, workspace, info.id),
            )
            sheet(videos[row.id]).tracks.append(
                SheetTrack(info.label, info.start_frame, info.end_frame, keys, follow, request.every_frame)
            )
        else:
            notes["{} left out, as this format holds none.|track"] += 1
    least = USEFUL_SCORE if request.min_score is None else request.min_score
    for name in labels if "detections" in wanted else []:
        try:
            for video in (
                video for video in videos.values() if only in ("", video.row.id) and video.row.indexed
            ):
                if found := perform(workspace, DetectRequest(video.row.id, name, least)).detections:
                    sheet(video).detections += found
        except NotReady as error:
            notes[str(error)] = 1
    return sorted(sheets.values(), key=lambda sheet: sheet.video.name)


def _labels(db: Connection, label: str, of_tracks: bool) -> list[str]:
    known = versions.label_names(db)
    if label and of_tracks and label not in known:
        return []
    return [known_label(db, label)] if label else known


def _next_clips(workspace: Workspace, request: ExportRequest, writer: Writer) -> list[Sheet]:
    if not writer.batches:
        raise InvalidArgument("The next clips can be exported as cvat or label-studio.")
    with workspace.database.read() as db:
        labels = (request.label,) if request.label else tuple(versions.label_names(db))
    selecting = SelectRequest(labels, request.next, annotator=links.BATCH, request_id=request.request_id)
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
