"""Copies a project's rows and stored files between any two stores."""

import secrets
from collections.abc import Mapping
from typing import Any

from sqlalchemy import JSON, Connection, Integer, MetaData, Table, delete, func, insert, select, update

from nextclip.store.db.schema import exchange
from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables import links, videos
from nextclip.values.errors import NotReady
from nextclip.values.progress import OnProgress, Progress

COPIED_FOLDERS = ("features", "fingerprints")
"""Of a project's storage, beside its videos."""
_ROWS = 2000


def check_empty(db: Connection, name: str) -> None:
    if videos.every(db, limit=1):
        raise NotReady(
            f"The project {name!r} already has videos. Copy into a new one, so that nothing is lost."
        )


def has_links(db: Connection) -> bool:
    """Ended ones count, as all of a back-up's are."""
    return db.scalar(select(exchange.links.c.id).limit(1)) is not None


def copy_files(source: ProjectFolder, target: ProjectFolder, on_progress: OnProgress) -> None:
    files = [file for folder in COPIED_FOLDERS for file in source.storage.files(folder)]
    for done, file in enumerate(files):
        on_progress(Progress("Copying features", done, len(files)))
        with target.storage.scratch() as scratch:
            source.storage.fetch(file.name, scratch)
            target.storage.put(scratch, file.name)
    on_progress(Progress("Copying features", 1, 1))


def copy_rows(reading: Connection, target: ProjectFolder, on_progress: OnProgress) -> None:
    """In one transaction. Tokens arrive revoked and links ended, as either may have been ended since.

    The target's own tokens stay.
    """
    with target.database.migrating() as writing:
        check_empty(writing, target.name)
        schema = MetaData()
        schema.reflect(writing)
        tables = [table for table in schema.sorted_tables if table.name not in ("alembic_version", "tokens")]
        for table in reversed(tables):
            writing.execute(delete(table))
        for done, table in enumerate(tables):
            on_progress(Progress("Copying labels", done, len(tables)))
            _copy_table(table, reading, writing)
        _copy_tokens(schema.tables["tokens"], reading, writing)
        links.deactivate_all(writing)
        on_progress(Progress("Copying labels", 1, 1))


def _copy_tokens(tokens: Table, reading: Connection, writing: Connection) -> None:
    own = set(writing.scalars(select(tokens.c.id)))
    for row in reading.execute(select(tokens)).mappings():
        if row["id"] not in own:
            writing.execute(insert(tokens), {**row, "revoked": True})


def _copy_table(table: Table, reading: Connection, writing: Connection) -> None:
    for column in table.columns:
        if isinstance(column.type, JSON):
            column.type.none_as_null = bool(column.nullable)
    # A row may refer to a later one of its own table, so those references are set last.
    inward = [key.parent for key in table.foreign_keys if key.column.table is table]
    unset = dict.fromkeys(column.name for column in inward)
    for rows in reading.execute(select(table).execution_options(yield_per=_ROWS)).mappings().partitions():
        writing.execute(insert(table), [{**row, **unset, **_in_place_of_secrets(table)} for row in rows])
    for column in inward:
        for value, *key in reading.execute(select(column, *table.primary_key).where(column.is_not(None))):
            own_row = (part == held for part, held in zip(table.primary_key, key, strict=True))
            writing.execute(update(table).where(*own_row).values({column: value}))
    serial = table.autoincrement_column
    if writing.dialect.name == "postgresql" and serial is not None and isinstance(serial.type, Integer):
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        writing.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))


def _in_place_of_secrets(table: Table) -> Mapping[str, Any]:
    return {"token": "", "secret": secrets.token_urlsafe(24)} if table.name == "links" else {}
