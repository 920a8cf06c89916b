"""Reads answers: as they were given, and as they stand."""

import functools
from dataclasses import dataclass

from nextclip.operations.labels.label_names import known_label
from nextclip.operations.paging import next_token, page_size, read_token
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import annotations, history, sources, videos
from nextclip.store.tables.history import HistoryFilter
from nextclip.values.labels import Annotation, Watched
from nextclip.values.requests.answer_history import (
    AnnotationPage,
    ListAnnotationsRequest,
    ListWatchedRequest,
    WatchedPage,
)


@dataclass(frozen=True)
class Entry:
    annotation: Annotation
    replaced: bool
    """A later answer covers all of its frames."""
    video_id: str
    width: int
    height: int


@dataclass(frozen=True)
class History:
    total: int
    entries: tuple[Entry, ...]
    annotators: tuple[str, ...]


def list_history(workspace: Workspace, wanted: HistoryFilter, before: int, limit: int) -> History:
    """Newest first."""
    with workspace.database.read() as db:
        total, video_of = history.newest(db, wanted, before, limit)
        replaced = history.replaced(db, video_of)
        entries = tuple(
            Entry(annotation, annotation.id in replaced, video.id, video.width, video.height)
            for annotation in reversed(annotations.with_ids(db, list(video_of)))
            if (video := videos.get(db, video_of[annotation.id]))
        )
        return History(total, entries, tuple(history.annotators(db)))


@ListAnnotationsRequest.handler
def list_annotations(workspace: Workspace, request: ListAnnotationsRequest) -> AnnotationPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, 0)
    with workspace.database.read() as db:
        video_id = request.video and sources.find(db, request.video).id
        found = annotations.page(db, request.label and known_label(db, request.label), video_id, after, size)
    return AnnotationPage(tuple(found), next_token(found, size, lambda last: [last.id]))


@ListWatchedRequest.handler
def list_watched(workspace: Workspace, request: ListWatchedRequest) -> WatchedPage:
    size, after = page_size(request.page_size), read_token(request.page_token, "", "", 0)
    with workspace.database.read() as db:
        found = annotations.stretches(db, request.label and known_label(db, request.label), after, size)
        about = functools.cache(lambda video_id: (sources.name_of(db, video_id), videos.get(db, video_id)))
        watched = []
        for label, video_id, viewing in found:
            name, video = about(video_id)
            whole = video is not None and (viewing.start, viewing.end) == (0, video.frames)
            watched.append(Watched(name, label, viewing.start, viewing.end, whole, viewing.actions))
    token = next_token(found, size, lambda last: [last.label, last.video_id, last.viewing.start])
    return WatchedPage(tuple(watched), token)
