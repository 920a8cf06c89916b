"""The calls that gateways have passed to the coordinator, and their answers."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from nextclip.store.db.schema.jobs import calls
from nextclip.store.tables import jobs


class Call(NamedTuple):
    name: str
    request: str
    response: str | None
    error: str | None


def create(db: Connection, name: str, request: str) -> int:
    row = {"name": name, "request": request, "create_time": time.time()}
    call_id: int = db.execute(insert(calls).returning(calls.c.id), row).scalar_one()
    jobs.ask_for(db, "call", call_id)
    return call_id


def get(db: Connection, call_id: int) -> Call | None:
    row = db.execute(select(*calls.c[Call._fields]).where(calls.c.id == call_id)).first()
    return Call(*row) if row else None


def unanswered(db: Connection) -> list[int]:
    return list(db.scalars(select(calls.c.id).where(calls.c.response.is_(None)).order_by(calls.c.id)))


def answer(db: Connection, call_id: int, response: str, error: str | None) -> None:
    db.execute(update(calls).where(calls.c.id == call_id).values(response=response, error=error))


def forget(db: Connection, call_id: int) -> None:
    db.execute(delete(calls).where(calls.c.id == call_id))
