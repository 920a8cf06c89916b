"""Operations: long work that a caller has asked for, with how far it has come."""

import time
from collections.abc import Sequence
from dataclasses import asdict, astuple
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, insert, select, update

from nextclip.store.db.schema.jobs import operations
from nextclip.store.tables import jobs
from nextclip.values.errors import NotFound
from nextclip.values.indexing import AddOptions
from nextclip.values.jobs import CANCELLED, Operation
from nextclip.values.progress import Progress
from nextclip.values.requests.uploads import UploadedFile
from nextclip.values.videos import AddReport, ChangedFile, SkippedFile

_SUMMARY = select(
    operations.c.id, operations.c.progress, operations.c.report, operations.c.done, operations.c.create_time
)


def create(db: Connection, files: Sequence[UploadedFile], sources: Sequence[str], options: AddOptions) -> int:
    row = {
        "request": {
            "files": [asdict(file) for file in files],
            "sources": list(sources),
            "options": asdict(options),
        },
        "progress": astuple(Progress("Waiting for the coordinator", 0, 1)),
        "done": False,
        "create_time": time.time(),
    }
    operation_id: int = db.execute(insert(operations).returning(operations.c.id), row).scalar_one()
    jobs.ask_for(db, "add", operation_id)
    return operation_id


def request_of(db: Connection, operation_id: int) -> tuple[list[UploadedFile], list[str], AddOptions] | None:
    """Its files and sources, or None if it is done."""
    request = db.scalar(
        select(operations.c.request).where(operations.c.id == operation_id, ~operations.c.done)
    )
    if request is None:
        return None
    files = [UploadedFile(**file) for file in request["files"]]
    return files, request["sources"], AddOptions(**request.get("options", {}))


def unfinished(db: Connection) -> list[int]:
    return list(db.scalars(select(operations.c.id).where(~operations.c.done).order_by(operations.c.id)))


def report_progress(db: Connection, operation_id: int, progress: Progress) -> None:
    db.execute(update(operations).where(operations.c.id == operation_id).values(progress=astuple(progress)))


def finish(db: Connection, operation_id: int, report: AddReport) -> None:
    ending = {
        "done": True,
        "request": {},
        "report": astuple(report),
        "progress": astuple(Progress("Done", 1, 1)),
    }
    db.execute(update(operations).where(operations.c.id == operation_id).values(ending))


def cancel(db: Connection, operation_id: int) -> None:
    running = (operations.c.id == operation_id) & ~operations.c.done
    db.execute(update(operations).where(running).values(done=True, request={}))
    jobs.forget_attempts(db, "add", operation_id)


def is_done(db: Connection, operation_id: int) -> bool:
    return db.scalar(select(operations.c.done).where(operations.c.id == operation_id)) is not False


def get(db: Connection, operation_id: int) -> Operation:
    row = 0 < operation_id < 2**31 and db.execute(_SUMMARY.where(operations.c.id == operation_id)).first()
    if not row:
        raise NotFound(f"There is no operation {operation_id}.")
    return _operation(db, row)


def page(db: Connection, after: int, limit: int) -> list[Operation]:
    rows = db.execute(_SUMMARY.where(operations.c.id > after).order_by(operations.c.id).limit(limit)).all()
    return [_operation(db, row) for row in rows]


def _operation(db: Connection, row: Any) -> Operation:
    report = None
    if row.report:
        added, known, skipped, *more = row.report
        changed, notes = more or ((), ())  # the first release had neither
        problems, changes = (SkippedFile(*file) for file in skipped), (ChangedFile(*file) for file in changed)
        report = AddReport(tuple(added), tuple(known), tuple(problems), tuple(changes), tuple(notes))
    error = CANCELLED if row.done and not report else jobs.cause_of_death(db, "add", row.id) or ""
    return Operation(
        row.id, Progress(*row.progress), report, error, datetime.fromtimestamp(row.create_time, UTC)
    )
