"""Videos and their clips."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, Table, bindparam, exists, func, insert, or_, select, true, update

from nextclip.store.db.schema.index import clips
from nextclip.store.db.schema.labels import annotations
from nextclip.store.db.schema.tracks import tracks
from nextclip.store.db.schema.videos import videos
from nextclip.store.tables import erasure
from nextclip.values.timeline import Timeline

Flag = Literal["indexed", "replaced", "removed", "missing"]


class VideoRow(NamedTuple):
    id: str
    frames: int
    width: int
    height: int
    seconds: float
    ticks: int
    indexed: bool = False
    replaced: bool = False
    removed: bool = False
    missing: bool = False


class ClipRow(NamedTuple):
    id: int
    video_id: str
    start_frame: int
    end_frame: int
    start_tick: int
    end_tick: int


IN_POOL = videos.c.indexed & ~videos.c.replaced & ~videos.c.removed
CAN_BE_SHOWN = IN_POOL & ~videos.c.missing
_VIDEOS = select(*(videos.c[field] for field in VideoRow._fields)).order_by(videos.c.id)
_CLIPS = select(*(clips.c[field] for field in ClipRow._fields)).order_by(
    clips.c.video_id, clips.c.start_frame
)
_ONE = _VIDEOS.where(videos.c.id == bindparam("id"))


def get(db: Connection, video_id: str) -> VideoRow | None:
    row = db.execute(_ONE, {"id": video_id}).first()
    return VideoRow(*row) if row else None


def every(db: Connection, after: str = "", limit: int | None = None, past_too: bool = True) -> list[VideoRow]:
    """Past are those that were removed, and a file's earlier contents that have no labels left."""
    labelled = (exists().where(table.c.video_id == videos.c.id) for table in (annotations, tracks))
    wanted = true() if past_too else ~videos.c.removed & or_(~videos.c.replaced, *labelled)
    return [VideoRow(*row) for row in db.execute(_VIDEOS.where(videos.c.id > after, wanted).limit(limit))]


def ids(db: Connection) -> set[str]:
    return set(db.scalars(select(videos.c.id)))


def indexed_clips(db: Connection) -> list[ClipRow]:
    """In order of content, so that a pool is the same however and whenever its videos were added."""
    return [ClipRow(*row) for row in db.execute(_CLIPS.join(videos).where(videos.c.indexed))]


def add(db: Connection, video_id: str, timeline: Timeline) -> None:
    if get(db, video_id):
        return  # another process was quicker
    seconds, ticks = float(timeline.seconds[-1]), int(timeline.ticks[-1])
    row = VideoRow(video_id, timeline.frames, timeline.width, timeline.height, seconds, ticks)
    db.execute(insert(videos), {**row._asdict(), "points": 0})


def mark(db: Connection, video_ids: Iterable[str], flag: Flag, value: bool) -> list[str]:
    """Returns those for which this is a change."""
    changing = sorted(flagged(db, flag, not value).intersection(video_ids))
    if changing:
        marking = update(videos).where(videos.c.id == bindparam("video")).values({flag: value})
        db.execute(marking, [{"video": video_id} for video_id in changing])
    return changing


def flagged(db: Connection, flag: Flag, value: bool = True) -> set[str]:
    return set(db.scalars(select(videos.c.id).where(videos.c[flag] == value)))


def count_missing(db: Connection) -> int:
    return db.execute(select(func.count()).where(IN_POOL, videos.c.missing)).scalar_one()


def any_missing(db: Connection) -> list[str]:
    """One of the pool's videos whose files were gone, taken at random, or none."""
    return list(
        db.scalars(select(videos.c.id).where(IN_POOL, videos.c.missing).order_by(func.random()).limit(1))
    )


def of_clips(db: Connection, clip_ids: Sequence[int]) -> set[str]:
    return set(db.scalars(select(clips.c.video_id).where(clips.c.id.in_(clip_ids))))


def label_counts(db: Connection, among: Sequence[str] | None = None) -> tuple[Counter[str], Counter[str]]:
    """By video, its answers and its tracks that are not withdrawn."""

    def count(table: Table) -> Counter[str]:
        wanted = true() if among is None else table.c.video_id.in_(among)
        live = select(table.c.video_id, func.count()).where(wanted, ~table.c.withdrawn)
        return Counter(dict(db.execute(live.group_by(table.c.video_id)).all()))

    return count(annotations), count(tracks)


def discard(db: Connection, video_id: str) -> None:
    """Forgets a video that was just added and cannot be decoded, unless it has labels."""
    if not any(label_counts(db, [video_id])):
        erasure.delete_rows(db, videos, videos.c.id == video_id)
