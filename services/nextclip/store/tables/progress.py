"""Which clips are still to be labelled, and which are free."""

import time
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, func, select

from nextclip.store.db.schema.index import clips
from nextclip.store.db.schema.labels import leases, skips, watched
from nextclip.store.db.schema.videos import videos
from nextclip.store.tables.videos import CAN_BE_SHOWN, IN_POOL, VideoRow


def is_labelled(label: Any) -> ColumnElement[bool]:
    return (
        exists()
        .where(
            watched.c.label == label,
            watched.c.video_id == clips.c.video_id,
            watched.c.start_frame <= clips.c.start_frame,
            watched.c.end_frame >= clips.c.end_frame,
        )
        .correlate_except(watched)
    )


def is_unlabelled(label: Any) -> ColumnElement[bool]:
    """For clips joined to videos: there to be shown, and neither watched to the end nor skipped."""
    skipped = exists().where(skips.c.clip_id == clips.c.id, skips.c.label == label).correlate_except(skips)
    return CAN_BE_SHOWN & ~is_labelled(label) & ~skipped


def unlabelled_clips(db: Connection, label: str) -> list[int]:
    return list(db.scalars(select(clips.c.id).join(videos).where(is_unlabelled(label))))


def is_free(now: Any) -> ColumnElement[bool]:
    return ~exists().where(leases.c.clip_id == clips.c.id, leases.c.expire_time > now)


def has_free_clip(db: Connection, label: str) -> bool:
    free = select(clips.c.id).join(videos).where(is_unlabelled(label), is_free(time.time()))
    return db.scalar(free.limit(1)) is not None


def leased_clips(db: Connection) -> list[int]:
    return list(db.scalars(select(leases.c.clip_id).where(leases.c.expire_time > time.time())))


def is_one_clip(db: Connection, video: VideoRow) -> bool:
    """A long video may have only its first clip yet, so the clips are not counted."""
    whole = select(clips.c.id).filter_by(video_id=video.id, start_frame=0, end_frame=video.frames)
    return db.scalar(whole) is not None


def count_clips(db: Connection, condition: ColumnElement[bool] = IN_POOL) -> int:
    return db.execute(select(func.count()).select_from(clips.join(videos)).where(condition)).scalar_one()
