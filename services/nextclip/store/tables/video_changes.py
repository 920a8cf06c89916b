"""Which video took the place of which, when a file's content changed."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, insert, or_, select, update

from nextclip.store.db.schema.labels import annotations
from nextclip.store.db.schema.tracks import tracks
from nextclip.store.db.schema.videos import video_changes, videos


class Change(NamedTuple):
    old_id: str
    new_id: str


def record(db: Connection, old_id: str, new_id: str) -> None:
    # A file that returns to an earlier content ends the change that led away from it.
    undone = (video_changes.c.old_id == new_id) | (
        (video_changes.c.old_id == old_id) & (video_changes.c.new_id == new_id)
    )
    db.execute(delete(video_changes).where(undone))
    db.execute(insert(video_changes).values(old_id=old_id, new_id=new_id))
    # Labels that had yet to reach the old content go straight on, as its frames may never have been read.
    waiting = (video_changes.c.new_id == old_id) & video_changes.c.carry_time.is_(None)
    for earlier in db.scalars(delete(video_changes).where(waiting).returning(video_changes.c.old_id)).all():
        record(db, earlier, new_id)


def record_if_none(db: Connection, old_id: str, new_id: str) -> None:
    if not db.scalar(select(exists().where(video_changes.c.old_id == old_id))):
        record(db, old_id, new_id)


def pending(db: Connection) -> list[Change]:
    """Those not carried yet, and those whose old content was answered since, by someone who held its clip."""
    labelled_since = [
        exists().where(
            table.c.video_id == video_changes.c.old_id, table.c.create_time > video_changes.c.carry_time
        )
        for table in (annotations, tracks)
    ]
    query = (
        select(video_changes.c.old_id, video_changes.c.new_id)
        .join(videos, videos.c.id == video_changes.c.old_id)
        .where(video_changes.c.carry_time.is_(None) | (videos.c.replaced & or_(*labelled_since)))
    )
    changes = [Change(*row) for row in db.execute(query)]
    return sorted(changes, key=lambda change: (len(ancestors(db, [change.old_id])), change))


def finish(db: Connection, change: Change) -> None:
    db.execute(update(video_changes).filter_by(**change._asdict()).values(carry_time=time.time()))


def ancestors(db: Connection, video_ids: Iterable[str]) -> set[str]:
    changes = db.execute(select(video_changes.c.old_id, video_changes.c.new_id)).all()
    found: set[str] = set()
    newer = set(video_ids)
    while newer:
        newer = {old_id for old_id, new_id in changes if new_id in newer} - found
        found |= newer
    return found
