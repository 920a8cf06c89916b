"""Videos and their clips."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from nextclip.store.db.schema.index import clips
from nextclip.store.db.schema.videos import videos
from nextclip.values.timeline import Timeline


class VideoRow(NamedTuple):
    id: str
    frames: int
    width: int
    height: int
    seconds: float
    ticks: int
    points: int
    indexed: bool
    replaced: bool


class ClipRow(NamedTuple):
    id: int
    video_id: str
    start_frame: int
    end_frame: int
    start_tick: int
    end_tick: int


IN_POOL = videos.c.indexed & ~videos.c.replaced
_VIDEOS = select(*(videos.c[field] for field in VideoRow._fields)).order_by(videos.c.id)
_CLIPS = select(*(clips.c[field] for field in ClipRow._fields)).order_by(
    clips.c.video_id, clips.c.start_frame
)
_ONE = _VIDEOS.where(videos.c.id == bindparam("id"))


def get(db: Connection, video_id: str) -> VideoRow | None:
    row = db.execute(_ONE, {"id": video_id}).first()
    return VideoRow(*row) if row else None


def every(db: Connection, after: str = "", limit: int | None = None) -> list[VideoRow]:
    return [VideoRow(*row) for row in db.execute(_VIDEOS.where(videos.c.id > after).limit(limit))]


def ids(db: Connection) -> set[str]:
    return set(db.scalars(select(videos.c.id)))


def indexed_clips(db: Connection) -> list[ClipRow]:
    """In order of content, so that a pool is the same however and whenever its videos were added."""
    return [ClipRow(*row) for row in db.execute(_CLIPS.join(videos).where(videos.c.indexed))]


def add(
    db: Connection, video_id: str, timeline: Timeline, spans: Sequence[tuple[int, int]], points: int
) -> None:
    if get(db, video_id):
        return  # another process was quicker
    seconds, ticks = float(timeline.seconds[-1]), int(timeline.ticks[-1])
    row = VideoRow(
        video_id, timeline.frames, timeline.width, timeline.height, seconds, ticks, points, False, False
    )
    db.execute(insert(videos), row._asdict())
    rows = [(video_id, *span, *timeline.to_ticks(*span)) for span in spans]
    db.execute(insert(clips), [dict(zip(ClipRow._fields[1:], row, strict=True)) for row in rows])


def mark_indexed(db: Connection, video_ids: Iterable[str]) -> None:
    marking = update(videos).where(videos.c.id == bindparam("video")).values(indexed=True)
    db.execute(marking, [{"video": video_id} for video_id in video_ids])
