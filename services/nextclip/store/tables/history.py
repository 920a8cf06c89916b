"""The history of annotations as a reviewer asks about it."""

from sqlalchemy import Connection, Text, cast, func, select, true

from nextclip.store.db.schema.labels import annotations
from nextclip.store.tables.clip_lists import named
from nextclip.values.requests.answer_history import ListHistoryRequest

_NEGATIVE = cast(annotations.c.actions, Text) == "[]"
_STANDS = ~annotations.c.withdrawn & ~annotations.c.replaced
KINDS = {
    "": _STANDS,
    "positive": ~_NEGATIVE & _STANDS,
    "negative": _NEGATIVE & _STANDS,
    "conflict": annotations.c.conflict & ~annotations.c.withdrawn,
    "replaced": annotations.c.replaced,
    "withdrawn": annotations.c.withdrawn,
    "all": true(),
}


def newest(db: Connection, wanted: ListHistoryRequest) -> tuple[int, dict[int, str]]:
    """How many annotations match, and the video of each of the newest with an id under `before`."""
    equal = [(annotations.c.label, wanted.label), (annotations.c.annotator, wanted.annotator)]
    conditions = [
        *(column == value for column, value in equal if value),
        *named(annotations.c.video_id, wanted.name),
        KINDS[wanted.kind],
    ]
    total = db.execute(select(func.count()).select_from(annotations).where(*conditions)).scalar_one()
    if 0 < wanted.before < 2**31:
        conditions.append(annotations.c.id < wanted.before)
    query = select(annotations.c.id, annotations.c.video_id).where(*conditions)
    rows = db.execute(query.order_by(annotations.c.id.desc()).limit(wanted.limit))
    return total, {row.id: row.video_id for row in rows}


def annotators(db: Connection) -> list[str]:
    return sorted(filter(None, db.scalars(select(annotations.c.annotator).distinct())))


def sources(db: Connection) -> list[str]:
    """The files and platforms that have answers to withdraw."""
    query = select(annotations.c.source).where(~annotations.c.withdrawn).distinct()
    return sorted(filter(None, db.scalars(query)))
