"""The pool as a list of clips, with their names and what is known of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select

from nextclip.store.db.schema.index import clips
from nextclip.store.db.schema.labels import labels, watched
from nextclip.store.db.schema.videos import sources, videos
from nextclip.store.tables.action_json import loaded_actions
from nextclip.store.tables.annotations import Stretch
from nextclip.values.viewings import Viewing


class PoolClip(NamedTuple):
    id: int
    video_id: str
    start_frame: int
    end_frame: int
    width: int
    height: int
    frames: int
    seconds: float
    """The last four are the video's."""


_CLIPS = select(
    *(clips.c[field] for field in PoolClip._fields[:4]), *(videos.c[field] for field in PoolClip._fields[4:])
).join_from(clips, videos)


def named(video_id: ColumnElement[Any], part: str) -> list[ColumnElement[bool]]:
    matches = sources.c.name.icontains(part, autoescape=True)
    return [exists().where(sources.c.video_id == video_id, matches)] if part else []


def pool(db: Connection, name: str, offset: int, limit: int) -> tuple[int, list[PoolClip]]:
    """How many watchable clips have `name` in their video's name, and some of them, in order of name."""
    matching = _CLIPS.where(~videos.c.replaced, *named(clips.c.video_id, name))
    total = db.execute(select(func.count()).select_from(matching.subquery())).scalar_one()
    first_name = select(func.min(sources.c.name)).where(sources.c.video_id == clips.c.video_id)
    rows = db.execute(matching.order_by(first_name.scalar_subquery(), clips.c.id).offset(offset).limit(limit))
    return total, [PoolClip(*row) for row in rows]


def with_ids(db: Connection, ids: Sequence[int]) -> list[PoolClip]:
    found = {row.id: PoolClip(*row) for row in db.execute(_CLIPS.where(clips.c.id.in_(ids)))}
    return [found[clip_id] for clip_id in ids if clip_id in found]


def holding(db: Connection, video_id: str, frame: int) -> PoolClip | None:
    query = _CLIPS.where(
        clips.c.video_id == video_id, clips.c.start_frame <= frame, clips.c.end_frame > frame
    )
    row = db.execute(query).first()
    return PoolClip(*row) if row else None


def names(db: Connection, video_ids: Iterable[str]) -> dict[str, str]:
    """Each video's name, as `sources.name_of` gives it."""
    query = select(sources.c.video_id, sources.c.name).where(sources.c.video_id.in_(set(video_ids)))
    best_last = query.order_by(sources.c.path.is_(None).desc(), sources.c.id.desc())
    return {row.video_id: row.name for row in db.execute(best_last)}


def stretches_of(db: Connection, video_ids: Iterable[str]) -> dict[str, list[Stretch]]:
    by_video = defaultdict(list)
    every_label = watched.c.label.in_(select(labels.c.name))  # so that the primary key is used
    for row in db.execute(select(watched).where(every_label, watched.c.video_id.in_(set(video_ids)))):
        viewing = Viewing(row.start_frame, row.end_frame, loaded_actions(row.actions))
        by_video[row.video_id].append(Stretch(row.label, row.video_id, viewing))
    return by_video
