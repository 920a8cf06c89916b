"""Deletes rows with all that refers to them, and takes names out of the text that is left.

Both follow the schema, so a new table needs only a foreign key to be covered.
"""

import functools
import importlib
import json
import pkgutil
import re
from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    String,
    Table,
    Text,
    cast,
    delete,
    select,
    update,
)

from nextclip.store.db import schema
from nextclip.store.db.schema.base import metadata
from nextclip.store.db.schema.jobs import requests
from nextclip.store.db.schema.videos import sources, videos

_ERASED = "(erased)"
# They name other things than videos, whatever they say.
_OTHER_NAMES = {"label", "labels", "annotator", "actions", "suggestions", "model", "url"}


@functools.cache
def every_table() -> list[Table]:
    """Each after those that it refers to."""
    for module in pkgutil.iter_modules(schema.__path__, f"{schema.__name__}."):
        importlib.import_module(module.name)
    return metadata.sorted_tables


def delete_rows(db: Connection, table: Table, condition: ColumnElement[bool]) -> None:
    """A row that belongs to a video of its own, and only mentions one of these, loses just the mention."""
    for child in reversed(every_table()):
        for key in (key for key in child.foreign_keys if key.column.table is table):
            refers = key.parent.in_(select(key.column).where(condition).correlate(None))
            if key.parent.nullable and (child is table or _belongs_to_a_video(child)):
                db.execute(update(child).where(refers).values({key.parent: None}))
            elif child is not table:
                delete_rows(db, child, refers)
    db.execute(delete(table).where(condition))


def _belongs_to_a_video(table: Table) -> bool:
    owners = {key.column.table for key in table.foreign_keys if not key.parent.nullable} - {table}
    return videos in owners or any(map(_belongs_to_a_video, owners))


def scrub(db: Connection, names: Collection[str]) -> None:
    """Takes these names and paths out of reasons, reports and errors, and forgets results that hold them.

    A longer name that only ends or begins with one of them is another video's, and stays.
    """
    spellings = {form for name in names if name for form in (name, repr(name)[1:-1])}
    if not spellings:
        return
    either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w/.-])(?:{either})(?![\w/@-]|\.\w)")
    for column in _free_text():
        as_text = cast(column, Text)
        for stored in db.scalars(select(as_text).where(as_text.is_not(None)).distinct()).all():
            value = json.loads(stored) if isinstance(column.type, JSON) else stored
            if (cleaned := _without(pattern, value)) != value:
                table = column.table
                is_all_about_it = table is requests or column.primary_key
                change = delete(table) if is_all_about_it else update(table).values({column: cleaned})
                db.execute(change.where(as_text == stored))


def _free_text() -> Iterator[Column[Any]]:
    for table in (table for table in every_table() if table not in (videos, sources)):
        for column in table.columns:
            is_key = (column.primary_key and column.name != "path") or column.foreign_keys
            if isinstance(column.type, String | JSON) and not is_key and column.name not in _OTHER_NAMES:
                yield column


def _without(pattern: re.Pattern[str], value: Any) -> Any:
    if isinstance(value, dict):
        return {_without(pattern, key): _without(pattern, item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without(pattern, item) for item in value]
    return pattern.sub(_ERASED, value) if isinstance(value, str) else value
