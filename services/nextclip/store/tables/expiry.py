"""Deletes the rows that nobody can still need. No label is among them."""

from sqlalchemy import ColumnElement, Connection, delete, select, update

from nextclip.store.db.schema.index import ranked_clips, rankings
from nextclip.store.db.schema.jobs import calls, operations, requests
from nextclip.store.db.schema.labels import leases, tasks
from nextclip.store.tables.erasure import every_table

_DAY = 86_400
KEPT_SECONDS = 90 * _DAY
"""Idempotency keys, tasks that were never answered, finished operations and rankings out of use."""


def delete_expired(db: Connection, now: float) -> None:
    long_ago = now - KEPT_SECONDS
    db.execute(update(requests).where(requests.c.seen_time.is_(None)).values(seen_time=now))
    db.execute(delete(requests).where(requests.c.seen_time < long_ago))
    db.execute(delete(calls).where(calls.c.create_time < now - _DAY))
    db.execute(delete(operations).where(operations.c.done, operations.c.create_time < long_ago))
    unused = select(rankings.c.id).where(rankings.c.use_time < long_ago)
    db.execute(delete(ranked_clips).where(ranked_clips.c.ranking_id.in_(unused)))
    db.execute(delete(rankings).where(rankings.c.id.in_(unused)))
    db.execute(delete(leases).where(leases.c.expire_time < long_ago))
    old = tasks.c.expire_time < long_ago
    if db.scalar(select(tasks.c.id).where(old).limit(1)):
        db.execute(delete(tasks).where(old, *_unreferenced()))


def _unreferenced() -> list[ColumnElement[bool]]:
    return [
        tasks.c.id.not_in(select(key.parent).where(key.parent.is_not(None)))
        for table in every_table()
        for key in table.foreign_keys
        if key.column is tasks.c.id
    ]
