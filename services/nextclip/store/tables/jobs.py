"""The outbox, and the count of each job's attempts."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from nextclip.store.db.schema.jobs import attempts, outbox
from nextclip.values.jobs import DeadJob, JobKind

MOST_ATTEMPTS = 4
_BATCH = 1000
_WAITING = select(outbox).order_by(outbox.c.id).limit(_BATCH)
_ASK = insert(outbox)
_THIS = (attempts.c.kind == bindparam("job_kind")) & (attempts.c.subject == bindparam("job_subject"))
_REVIVE = delete(attempts).where(_THIS, attempts.c.dead)
_CAUSE = select(attempts.c.error).where(_THIS, attempts.c.dead)


def _is(kind: JobKind, subject: int) -> ColumnElement[bool]:
    return (attempts.c.kind == kind) & (attempts.c.subject == subject)


def ask_for(db: Connection, kind: JobKind, subject: int) -> None:
    """Put a job in the outbox, even a dead one. It is committed, or not, with the change behind it."""
    db.execute(_REVIVE, {"job_kind": kind, "job_subject": subject})
    db.execute(_ASK, {"kind": kind, "subject": subject})


def outbox_rows(db: Connection) -> dict[int, tuple[JobKind, int]]:
    return {row.id: (row.kind, row.subject) for row in db.execute(_WAITING)}


def clear_outbox(db: Connection, ids: Sequence[int]) -> None:
    db.execute(delete(outbox).where(outbox.c.id.in_(ids)))


def begin_attempt(db: Connection, kind: JobKind, subject: int) -> int | None:
    """The attempt's number, or None if the job is dead. It is counted first, in case it kills the process."""
    row = db.execute(select(attempts).where(_is(kind, subject))).first()
    if row is None:
        error = "The coordinator died while it ran."
        db.execute(
            insert(attempts).values(
                kind=kind, subject=subject, count=1, dead=False, error=error, update_time=time.time()
            )
        )
        return 1
    count: int = row._mapping["count"]
    if row.dead or count >= MOST_ATTEMPTS:
        _change(db, kind, subject, dead=True)
        return None
    _change(db, kind, subject, count=count + 1)
    return count + 1


def record_failure(db: Connection, kind: JobKind, subject: int, error: str) -> None:
    _change(db, kind, subject, error=error, dead=attempts.c["count"] >= MOST_ATTEMPTS)


def forget_attempts(db: Connection, kind: JobKind, subject: int) -> None:
    db.execute(delete(attempts).where(_is(kind, subject)))


def cause_of_death(db: Connection, kind: JobKind, subject: int) -> str | None:
    cause: str | None = db.scalar(_CAUSE, {"job_kind": kind, "job_subject": subject})
    return cause


def dead(db: Connection) -> list[DeadJob]:
    rows = db.execute(select(attempts).where(attempts.c.dead).order_by(attempts.c.update_time)).mappings()
    return [
        DeadJob(
            row["kind"],
            row["subject"],
            row["count"],
            row["error"],
            datetime.fromtimestamp(row["update_time"], UTC),
        )
        for row in rows
    ]


def _change(db: Connection, kind: JobKind, subject: int, **values: object) -> None:
    db.execute(update(attempts).where(_is(kind, subject)).values(update_time=time.time(), **values))
