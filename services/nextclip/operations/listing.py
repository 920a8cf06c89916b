"""Reads what a project holds, a page at a time."""

import base64
import functools
import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sqlalchemy import Connection

from nextclip.model.errors import InvalidArgument, NotFound, did_you_mean
from nextclip.model.limits import LARGEST_PAGE
from nextclip.model.requests import (
    AnnotationPage,
    GetStatusRequest,
    ListAnnotationsRequest,
    ListVideosRequest,
    ListWatchedRequest,
    VideoPage,
    WatchedPage,
)
from nextclip.model.status import Status
from nextclip.model.values import Video, Watched
from nextclip.operations.workspace import Workspace
from nextclip.store import annotations, progress, rankings, sources, versions, videos

Item = TypeVar("Item")
_USUAL_PAGE = 100


def get_status(workspace: Workspace, _: GetStatusRequest) -> Status:
    with workspace.database.read() as db:
        return progress.status(db, len(rankings.stale(db)))


def list_annotations(workspace: Workspace, request: ListAnnotationsRequest) -> AnnotationPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, 0)
    with workspace.database.read() as db:
        video_id = request.video and sources.find(db, request.video).id
        found = annotations.page(db, request.label and known_label(db, request.label), video_id, after, size)
    return AnnotationPage(tuple(found), next_token(found, size, lambda last: [last.id]))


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


def list_videos(workspace: Workspace, request: ListVideosRequest) -> VideoPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, "")
    found = []
    with workspace.database.read() as db:
        for row in videos.every(db, after, size):
            first, *others = sources.of_video(db, row.id)
            names = tuple(dict.fromkeys(other.name for other in others if other.name != first.name))
            found.append(
                Video(
                    row.id,
                    first.name,
                    names,
                    first.path or "",
                    row.frames,
                    row.width,
                    row.height,
                    row.seconds,
                )
            )
    return VideoPage(tuple(found), next_token(found, size, lambda last: [last.id]))


def known_label(db: Connection, label: str) -> str:
    known = versions.label_names(db)
    if label.strip() not in known:
        hint = did_you_mean(label, known) or " A label exists once a video is annotated with it."
        raise NotFound(f"The project has no label {label!r}.{hint}")
    return label.strip()


def page_size(asked: int) -> int:
    if asked < 0:
        raise InvalidArgument(f"The page size cannot be negative, as {asked} is.")
    return min(asked or _USUAL_PAGE, LARGEST_PAGE)


def next_token(items: Sequence[Item], size: int, key: Callable[[Item], list[Any]]) -> str:
    return (
        base64.urlsafe_b64encode(json.dumps(key(items[-1])).encode()).decode() if len(items) == size else ""
    )


def read_token(token: str, *first: Any) -> tuple[Any, ...]:
    """The key that the last page ended on. `first` lies before all keys, and shows their types."""
    try:
        key = tuple(json.loads(base64.urlsafe_b64decode(token))) if token else first
    except (ValueError, TypeError, RecursionError):
        key = ()
    if list(map(type, key)) != list(map(type, first)):
        raise InvalidArgument("The page token is not one that this list gave out.")
    return key
