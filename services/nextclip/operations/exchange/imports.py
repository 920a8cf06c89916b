"""Reads a file of labels, and stores all that is new in it in one transaction, or nothing."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from pathlib import PureWindowsPath

import numpy as np
from sqlalchemy import Connection

from nextclip.formats.documents import unpack
from nextclip.formats.findings import Findings
from nextclip.formats.library import Footage, Library
from nextclip.formats.registry import read_all
from nextclip.formats.viewings import gather, spellings
from nextclip.operations.exchange.track_imports import store_tracks
from nextclip.operations.labels.changes import DryRun
from nextclip.operations.labels.imported_answers import implied_negatives, store_viewings
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import imports, label_names, versions, videos
from nextclip.store.tables.imports import Standing
from nextclip.store.tables.videos import VideoRow
from nextclip.values.authors import IMPORTER, Author
from nextclip.values.errors import InvalidArgument, NextclipError, NotFound, did_you_mean
from nextclip.values.exchange import LARGEST_LABEL_FILE, ImportReport
from nextclip.values.formats import IMPORT_FORMATS
from nextclip.values.limits import check_count, check_name
from nextclip.values.requests.imports import ImportRequest

_CHOICES = {
    "format": IMPORT_FORMATS,
    "negatives": ("stated", "mentioned", "all"),
    "boxes": ("tracks", "actions"),
    "unit": ("frames", "seconds"),
}
_MOST_LISTED = 10_000
_MOST_NOTES = 1000


def check_choice(what: str, value: str, choices: Sequence[str]) -> None:
    if value and value not in choices:
        hint = did_you_mean(value, choices)
        raise InvalidArgument(
            f"{value!r} is no choice of {what}.{hint} The choices are {', '.join(choices)}."
        )


def footage_of(workspace: Workspace, row: VideoRow, name: str) -> Footage:
    return Footage(row, name, workspace.folder.streams.timeline)


def library_of(workspace: Workspace, db: Connection) -> Library:
    files = imports.files(db)
    names = {video_id: name for video_id, name, _ in reversed(files)}
    return Library((footage_of(workspace, row, names.get(row.id, row.id)) for row in videos.every(db)), files)


@ImportRequest.handler
def import_labels(workspace: Workspace, request: ImportRequest) -> ImportReport:
    options = request.options
    for what, choices in _CHOICES.items():
        check_choice(what, getattr(options, what), choices)
    if not np.isfinite(options.offset):
        raise InvalidArgument("The offset is not a number.")
    annotator = check_name(options.annotator, "annotator") or IMPORTER
    documents = unpack(request.name or "labels", _content(workspace, request))
    with workspace.database.read() as db:
        known = label_names.existing(db)
        findings = Findings(library_of(workspace, db), options, versions.label_names(db))
        is_video = bool(videos.get(db, request.upload))
    found_format = read_all(documents, request.name, findings)
    names = spellings(findings, known)
    try:
        viewings = gather(findings, names)
    except NextclipError as error:
        raise type(error)(f"{documents[0].path.name}, {error}") from None
    if findings.unmatched and not findings.videos and not options.dry_run:
        first = next(iter(findings.unmatched))
        hint = did_you_mean(first, [video.name for video in findings.library.videos.values()][:2000])
        raise NotFound(
            f"The project has none of the videos that the file names, such as {first!r}.{hint} "
            "Add the videos first or, for a file about one video, give --video."
        )

    with contextlib.suppress(DryRun), workspace.database.write() as db:
        version = versions.state(db).version
        asked = sorted({names[code] for code in findings.asked} or {label_names.spelled(db, options.label)})
        asked = [name for name in asked if name]
        standing = Standing(db, asked)
        viewings += implied_negatives(findings, asked, viewings, standing)
        author = Author(annotator, source=PureWindowsPath(request.name or "labels").name)
        new, replaced, conflicts = store_viewings(db, viewings, standing, options, author, findings.notes)
        new_tracks = store_tracks(db, findings, annotator)
        if options.dry_run:
            raise DryRun
        version = versions.state(db).version
    if new and not options.dry_run:
        workspace.jobs_added()
    if not (options.dry_run or is_video) and workspace.folder.uploads.details(request.upload):
        workspace.folder.uploads.delete(request.upload)  # it may name videos that are erased later
    return ImportReport(
        format=found_format,
        videos=len(
            {viewing.video_id for viewing in viewings}
            | {findings.videos[t.video].row.id for t in findings.tracks}
        ),
        labels=tuple(
            sorted({v.label for v in viewings} | {findings.labels[t.label] for t in findings.tracks} - {""})
        ),
        actions=sum(viewing.action_count for viewing in viewings),
        negatives=sum(not viewing.action_count for viewing in viewings),
        tracks=len(findings.tracks),
        key_frames=sum(len(track.key_frames) for track in findings.tracks),
        stored=new + new_tracks,
        unchanged=len(viewings) + len(findings.tracks) - new - new_tracks,
        unmatched=tuple(findings.unmatched)[:_MOST_LISTED],
        notes=worded(findings.notes),
        dry_run=options.dry_run,
        version=version,
        conflicts=conflicts,
        replaced=replaced,
    )


def worded(notes: Counter[str]) -> tuple[str, ...]:
    """A note that counts something is "{} ...|noun"."""
    texts = []
    for note, count in (+notes).items():
        text, bar, noun = note.rpartition("|")
        counts = bar and text.startswith("{} ")
        texts.append(f"{count:,} {noun}{'s' * (count != 1)}{text[2:]}" if counts else note)
    return tuple(texts[:_MOST_NOTES])


def _content(workspace: Workspace, request: ImportRequest) -> bytes:
    if not request.upload:
        return request.content
    if not (
        path := workspace.offered.pop(request.upload, None) or workspace.folder.uploads.find(request.upload)
    ):
        raise NotFound(f"There is no upload {request.upload!r}. Send the file again.")
    check_count(path.stat().st_size, LARGEST_LABEL_FILE, "bytes")
    return path.read_bytes()
