"""The tables of jobs, long operations and idempotency keys."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    Integer,
    Table,
    Text,
)

from nextclip.store.db.schema.base import metadata, required

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    required("kind", Text),
    required("subject", Integer),
    sqlite_autoincrement=True,  # a row that was relayed is deleted by id, so ids must not come back
)


attempts = Table(
    "attempts",  # a row for each job that is running, has failed or is dead
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject", Integer, primary_key=True),
    required("count", Integer),
    required("dead", Boolean),
    required("error", Text),
    required("update_time", Double),
)


operations = Table(
    "operations",
    metadata,
    Column("id", Integer, primary_key=True),
    required("request", JSON),
    required("progress", JSON),
    Column("report", JSON),
    required("done", Boolean),
    required("create_time", Double),
)


requests = Table(
    "requests",
    metadata,
    Column("id", Text, primary_key=True),
    required("fingerprint", Text),
    required("result", JSON),
    Column("seen_time", Double),  # set by the first sweep that finds it
)


calls = Table(
    "calls",  # those that a gateway has passed to the coordinator
    metadata,
    Column("id", Integer, primary_key=True),
    required("name", Text),
    required("request", Text),
    Column("response", Text),  # or the error's message; null until it is answered
    Column("error", Text),  # the error's class
    required("create_time", Double),
    sqlite_autoincrement=True,
)
