"""The videos that never train the detector, so that they can test it."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, insert, select

from nextclip.store.db.schema.results import held_out


def video_ids(db: Connection) -> set[str]:
    return set(db.scalars(select(held_out.c.video_id)))


def hold(db: Connection, ids: Iterable[str]) -> None:
    if new := set(ids) - video_ids(db):
        db.execute(insert(held_out), [{"video_id": video_id} for video_id in sorted(new)])


def release(db: Connection, ids: Iterable[str]) -> None:
    for video_id in video_ids(db).intersection(ids):
        db.execute(delete(held_out).where(held_out.c.video_id == video_id))
