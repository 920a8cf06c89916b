"""The conflicts that are not settled. `histories.publish` writes them."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from nextclip.store.db.schema.labels import conflicts
from nextclip.store.tables import annotations, sources
from nextclip.store.tables.action_json import loaded_excerpts
from nextclip.store.tables.histories import Subject
from nextclip.values.errors import NotFound
from nextclip.values.labels import Conflict
from nextclip.values.resolution import Excerpt


class StoredConflict(NamedTuple):
    subject: Subject
    sides: list[Excerpt]


def get(db: Connection, conflict_id: int) -> StoredConflict:
    row = 0 < conflict_id < 2**31 and db.execute(select(conflicts).filter_by(id=conflict_id)).first()
    if not row:
        raise NotFound(
            f"There is no conflict {conflict_id}. It has been settled, or its sides have changed: "
            "list the conflicts again."
        )
    return StoredConflict(Subject(row.video_id, row.label), loaded_excerpts(row.sides))


def count(db: Connection, label: str = "", video_id: str = "") -> int:
    return db.execute(select(func.count(conflicts.c.id)).where(*_about(label, video_id))).scalar_one()


def page(db: Connection, label: str, video_id: str, after: int, limit: int) -> list[Conflict]:
    """Oldest first. An empty `label` or `video_id` matches all."""
    return _described(db, [conflicts.c.id > after, *_about(label, video_id)], limit)


def with_ids(db: Connection, ids: Sequence[int]) -> list[Conflict]:
    return _described(db, [conflicts.c.id.in_(ids)], len(ids)) if ids else []


def _about(label: str, video_id: str) -> list[ColumnElement[bool]]:
    wanted = [(conflicts.c.label, label), (conflicts.c.video_id, video_id)]
    return [column == value for column, value in wanted if value]


def _described(db: Connection, conditions: list[ColumnElement[bool]], limit: int) -> list[Conflict]:
    rows = db.execute(select(conflicts).where(*conditions).order_by(conflicts.c.id).limit(limit)).all()
    name_of = functools.cache(functools.partial(sources.name_of, db))
    sides = iter(annotations.quoted(db, [side for row in rows for side in loaded_excerpts(row.sides)]))
    return [
        Conflict(
            row.id,
            name_of(row.video_id),
            row.label,
            row.start_frame,
            row.end_frame,
            tuple(next(sides) for _ in row.sides),
        )
        for row in rows
    ]
