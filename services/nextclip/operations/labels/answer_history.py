"""Reads answers: as they were given, and as they stand."""

import functools
from dataclasses import replace

from nextclip.operations.labels.label_names import known_label
from nextclip.operations.paging import next_token, page_size, read_token
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import annotations, history, label_names, sources, versions, videos
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Watched
from nextclip.values.requests.answer_history import (
    AnnotationPage,
    HistoryEntry,
    HistoryPage,
    ListAnnotationsRequest,
    ListHistoryRequest,
    ListWatchedRequest,
    WatchedPage,
)


@ListHistoryRequest.handler
def list_history(workspace: Workspace, request: ListHistoryRequest) -> HistoryPage:
    if request.kind not in history.KINDS:
        choices = ", ".join(filter(None, history.KINDS))
        raise InvalidArgument(f"There is no kind of answer {request.kind!r}. The choices are {choices}.")
    with workspace.database.read() as db:
        wanted = replace(
            request, label=label_names.spelled(db, request.label), limit=page_size(request.limit)
        )
        total, video_of = history.newest(db, wanted)
        entries = tuple(
            HistoryEntry(annotation, video.id, video.width, video.height)
            for annotation in reversed(annotations.with_ids(db, video_of))
            if (video := videos.get(db, video_of[annotation.id]))
        )
        return HistoryPage(total, entries, tuple(history.annotators(db)), tuple(history.sources(db)))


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
        watched, version = [], versions.state(db).version
        for label, video_id, viewing in found:
            name, video = about(video_id)
            whole = video is not None and (viewing.start, viewing.end) == (0, video.frames)
            watched.append(Watched(name, label, viewing.start, viewing.end, whole, viewing.actions))
    token = next_token(found, size, lambda last: [last.label, last.video_id, last.viewing.start])
    return WatchedPage(tuple(watched), token, version)
