"""Shows people the pool: its clips, what is known of each, and their pictures."""

import functools
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection

from nextclip.media import previews
from nextclip.runtime.workspace import Workspace
from nextclip.store.files.preview_cache import PreviewCache
from nextclip.store.tables import clip_lists, sources
from nextclip.store.tables.clip_lists import PoolClip
from nextclip.values.errors import OutsideVideo, UnreadableVideo
from nextclip.values.labels import Action
from nextclip.values.limits import check_count
from nextclip.values.timeline import Timeline

MOST_PREVIEW_FRAMES = 3_000
_SIMILAR_CLIPS = 119


@dataclass(frozen=True)
class Known:
    """What holds for one label in one clip."""

    label: str
    whole: bool
    """All of the clip has been watched."""
    actions: tuple[Action, ...]
    """Cut to the clip."""


@dataclass(frozen=True)
class Clip:
    id: int
    video_id: str
    name: str
    start_frame: int
    end_frame: int
    seconds: float
    width: int
    height: int
    video_frames: int
    known: tuple[Known, ...]
    times: tuple[int, ...] = ()
    """Of a clip that is to be played: see `previews.proxy_times`."""


@dataclass(frozen=True)
class Clips:
    total: int
    clips: tuple[Clip, ...]


def list_clips(workspace: Workspace, name: str, offset: int, limit: int) -> Clips:
    with workspace.database.read() as db:
        total, rows = clip_lists.pool(db, name, offset, limit)
        return Clips(total, described(db, rows))


def list_similar(workspace: Workspace, clip_id: int, offset: int, limit: int) -> Clips:
    """The clip, and then those most like it."""
    from nextclip.operations.results.scores import similar_clips

    ids = [clip_id, *similar_clips(workspace, clip_id, _SIMILAR_CLIPS)]
    with workspace.database.read() as db:
        return Clips(len(ids), described(db, clip_lists.with_ids(db, ids[offset : offset + limit])))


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
    video_ids = [row.video_id for row in rows]
    names, stretches = clip_lists.names(db, video_ids), clip_lists.stretches_of(db, video_ids)
    clips = []
    for row in rows:
        start, end = row.start_frame, row.end_frame
        known = tuple(
            Known(label, viewing.start <= start and end <= viewing.end, _within(viewing.actions, start, end))
            for label, _, viewing in stretches[row.video_id]
            if viewing.start < end and start < viewing.end
        )
        seconds, name = row.seconds * (end - start) / row.frames, names[row.video_id]
        clips.append(
            Clip(row.id, row.video_id, name, start, end, seconds, row.width, row.height, row.frames, known)
        )
    return tuple(clips)


def _within(actions: Sequence[Action], start: int, end: int) -> tuple[Action, ...]:
    return tuple(
        replace(action, start_frame=max(action.start_frame, start), end_frame=min(action.end_frame, end))
        for action in actions
        if action.start_frame < end and start < action.end_frame
    )


def preview(workspace: Workspace, kind: Literal["mp4", "jpg"], video: str, start: int, end: int) -> bytes:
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
