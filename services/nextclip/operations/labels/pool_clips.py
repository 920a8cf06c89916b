"""Shows people the pool: its clips, what is known of each, and their pictures."""

import functools
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection

from nextclip.media import previews
from nextclip.operations.paging import page_size
from nextclip.runtime.workspace import Workspace
from nextclip.store.files.preview_cache import PreviewCache
from nextclip.store.tables import clip_lists, sources, versions
from nextclip.store.tables.annotations import Stretch
from nextclip.store.tables.clip_lists import PoolClip
from nextclip.values.clips import Clip, Known
from nextclip.values.errors import InvalidArgument, OutsideVideo, UnreadableVideo
from nextclip.values.limits import check_count
from nextclip.values.requests.pool_clips import (
    ClipPage,
    GetClipRequest,
    GetPreviewRequest,
    ListClipsRequest,
    OneClip,
    Preview,
)
from nextclip.values.timeline import Timeline

MOST_PREVIEW_FRAMES = 3_000
_SIMILAR_CLIPS = 119
_MEDIA_TYPES = {"mp4": "video/mp4", "jpg": "image/jpeg"}


@ListClipsRequest.handler
def list_clips(workspace: Workspace, request: ListClipsRequest) -> ClipPage:
    size, offset = page_size(request.page_size), request.offset
    if offset < 0:
        raise InvalidArgument(f"The offset cannot be negative, as {offset} is.")
    if request.like is not None:
        return _list_similar(workspace, request.like, offset, size)
    with workspace.database.read() as db:
        total, rows = clip_lists.pool(db, request.name, offset, size)
        return ClipPage(total, described(db, rows))


def _list_similar(workspace: Workspace, clip_id: int, offset: int, size: int) -> ClipPage:
    """The clip, and then those most like it."""
    from nextclip.operations.results.similar import similar_clips

    ids = [clip_id, *similar_clips(workspace, clip_id, _SIMILAR_CLIPS)]
    with workspace.database.read() as db:
        return ClipPage(len(ids), described(db, clip_lists.with_ids(db, ids[offset : offset + size])))


@GetClipRequest.handler
def get_clip(workspace: Workspace, request: GetClipRequest) -> OneClip:
    return OneClip(clip_at(workspace, request.video, request.frame))


def clip_at(workspace: Workspace, video: str, frame: int) -> Clip:
    """The clip that holds this frame, ready to be played."""
    with workspace.database.read() as db:
        row = sources.find(db, video)
        found = clip_lists.holding(db, row.id, frame) if 0 <= frame < row.frames else None
        if found is None:
            raise OutsideVideo(f"Frame {frame} is outside the video, whose frames are 0:{row.frames}.")
        (clip,) = described(db, [found])
    times = previews.proxy_times(workspace.folder.streams.timeline(row), clip.start_frame, clip.end_frame)
    return replace(clip, times=tuple(times), seconds=times[-1] / 1000)


def described(db: Connection, rows: Sequence[PoolClip]) -> tuple[Clip, ...]:
    version = versions.state(db).version
    video_ids = [row.video_id for row in rows]
    names, stretches = clip_lists.names(db, video_ids), clip_lists.stretches_of(db, video_ids)
    return tuple(
        Clip(
            row.id,
            row.video_id,
            names[row.video_id],
            row.start_frame,
            row.end_frame,
            row.seconds * (row.end_frame - row.start_frame) / row.frames,
            row.width,
            row.height,
            row.frames,
            _known(stretches[row.video_id], row.start_frame, row.end_frame),
            version,
        )
        for row in rows
    )


def _known(stretches: Sequence[Stretch], start: int, end: int) -> tuple[Known, ...]:
    by_label: dict[str, Known] = {}
    for label, _, viewing in stretches:
        if viewing.start < end and start < viewing.end:
            earlier = by_label[label].actions if label in by_label else ()
            actions = (each for each in viewing.actions if each.start_frame < end and start < each.end_frame)
            by_label[label] = Known(
                label, viewing.start <= start and end <= viewing.end, (*earlier, *actions)
            )
    return tuple(by_label.values())


@GetPreviewRequest.handler
def get_preview(workspace: Workspace, request: GetPreviewRequest) -> Preview:
    kind = request.format or "mp4"
    if kind not in _MEDIA_TYPES:
        raise InvalidArgument(f"A preview is {' or '.join(_MEDIA_TYPES)}, not {kind!r}.")
    content = preview(workspace, kind, request.video, request.start_frame, request.end_frame)
    return Preview(content, _MEDIA_TYPES[kind])


def preview(workspace: Workspace, kind: str, video: str, start: int, end: int) -> bytes:
    """The frames from `start` up to `end`, as a proxy to play or as a strip of stills."""
    with workspace.database.read() as db:
        row = sources.find(db, video)
    if not 0 <= start < end <= row.frames:
        raise OutsideVideo(f"The span {start}:{end} is outside the video, whose frames are 0:{row.frames}.")
    check_count(end - start, MOST_PREVIEW_FRAMES, "frames in one preview")

    def write(target: Path) -> None:
        timeline: Timeline = workspace.folder.streams.timeline(row)
        source = workspace.folder.video_file(row.id)
        try:
            with _decoders(kind, workspace.settings.workers):
                workspace.check_open()
                writer = previews.write_proxy if kind == "mp4" else previews.write_strip
                writer(source, timeline, start, end, target)
        except UnreadableVideo as error:
            raise UnreadableVideo(f"{source.name} cannot be shown: {error}.") from None

    return _cache(workspace.folder.cache).get(f"{row.id}-{start}-{end}.{kind}", write)


@functools.cache
def _cache(folder: Path) -> PreviewCache:
    return PreviewCache(folder / "previews-1")


@functools.cache
def _decoders(_kind: str, count: int) -> threading.Semaphore:
    """One queue for each kind, so that a screenful of stills never holds up the clip that is to be played."""
    return threading.Semaphore(count)
