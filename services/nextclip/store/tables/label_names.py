"""Which labels exist, and how each is spelled.

A label that was only asked about, or was deleted or renamed, has a row for foreign keys to hold, but is
not listed.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    PrimaryKeyConstraint,
    UniqueConstraint,
    delete,
    exists,
    select,
    update,
)

from nextclip.store.db.schema.labels import labels
from nextclip.store.db.schema.tracks import tracks
from nextclip.store.tables import erasure, versions
from nextclip.values.labels import label_key
from nextclip.values.limits import check_label, check_name


class LabelRow(NamedTuple):
    name: str
    version: int
    listed: bool
    successor: str | None
    merge_version: int


_ROWS = select(*labels.c[LabelRow._fields]).order_by(labels.c.name)
_OF_TRACKS = select(tracks.c.label).where(~tracks.c.withdrawn, tracks.c.label != "").distinct()


def rows(db: Connection) -> dict[str, LabelRow]:
    return {row.name: LabelRow(*row) for row in db.execute(_ROWS)}


def existing(db: Connection) -> list[str]:
    """The labels that were created or answered, and those of tracks."""
    return sorted({*(row.name for row in rows(db).values() if row.listed), *db.scalars(_OF_TRACKS)})


def among(name: str, names: Iterable[str]) -> str | None:
    """The name itself if it is there, as a project may have been given both `Fall` and `fall`."""
    key, choices = label_key(name), list(names)
    return name if name in choices else next((other for other in choices if label_key(other) == key), None)


def spelled(db: Connection, name: str) -> str:
    """The name as the project spells it, whether or not such a label exists. It may be empty."""
    return _spelled(db, check_name(name, "label"), rows(db))


def _spelled(db: Connection, name: str, known: dict[str, LabelRow]) -> str:
    return (
        among(name, (row.name for row in known.values() if row.listed))
        or among(name, db.scalars(_OF_TRACKS))
        or name
    )


def current(db: Connection, name: str, since: int = 0) -> str:
    """Today's name for what was called so at version `since`: it follows renames and merges."""
    known, name = rows(db), check_label(name)
    renamed = among(name, known)
    while renamed and (row := known[renamed]).successor and row.version > since:
        name = renamed = row.successor
    return _spelled(db, name, known)


def create(db: Connection, name: str) -> LabelRow:
    """The label of this name, in any spelling. If there is none, it exists from now on, in this one."""
    known, name = rows(db), check_label(name)
    if found := among(name, (row.name for row in known.values() if row.listed)):
        return known[found]
    name = among(name, db.scalars(_OF_TRACKS)) or name
    make_listed(db, name)
    for row in known.values():
        if row.name != name and label_key(row.name) == label_key(name):
            move(db, row.name, name)
    return rows(db)[name]


def make_listed(db: Connection, name: str) -> None:
    versions.create_labels(db, [name])
    change(db, name, listed=True, successor=None)


def change(db: Connection, name: str, /, **values: object) -> None:
    db.execute(update(labels).where(labels.c.name == name).values(values))


def move(db: Connection, old: str, new: str, keeping: Iterable[str] = ()) -> None:
    """Gives every row of `old` to `new`, in the tables named by `keeping` or, without any, in all."""
    for column in _label_columns():
        table = column.table
        if keeping and table.name not in keeping:
            db.execute(delete(table).where(column == old))
            continue
        for key in table.constraints:
            if isinstance(key, PrimaryKeyConstraint | UniqueConstraint) and key.contains_column(column):
                twin = table.alias()
                same = [twin.c[other.name] == other for other in key.columns if other is not column]
                db.execute(
                    delete(table).where(column == old, exists().where(twin.c[column.name] == new, *same))
                )
        db.execute(update(table).where(column == old).values({column.name: new}))


def forget(db: Connection, name: str) -> None:
    """Leaves no row that holds this label. Only for one that has no answers or tracks."""
    for column in _label_columns():
        db.execute(delete(column.table).where(column == name))
    db.execute(delete(labels).where(labels.c.name == name))
    db.execute(update(labels).where(labels.c.successor == name).values(successor=None))


def _label_columns() -> Iterator[Column[Any]]:
    for table in reversed(erasure.every_table()):
        yield from (
            column for column in table.c if column.name == "label" or column.references(labels.c.name)
        )
