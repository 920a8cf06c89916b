"""The history of annotations as a reviewer asks about it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, Text, cast, exists, func, select

from nextclip.store.db.schema.labels import annotations, tasks
from nextclip.store.tables.clip_lists import named

_LONGEST_PAUSE = 120  # seconds between two answers; after a longer one, the annotator was away
_NEGATIVE = cast(annotations.c.actions, Text) == "[]"


@dataclass(frozen=True)
class HistoryFilter:
    """What is empty matches all."""

    label: str = ""
    annotator: str = ""
    name: str = ""
    """Part of a video's name."""
    kind: Literal["", "positive", "negative", "conflict", "withdrawn"] = ""


def newest(db: Connection, wanted: HistoryFilter, before: int, limit: int) -> tuple[int, dict[int, str]]:
    """How many annotations match, and the video of each of the newest with an id under `before`."""
    kinds = {
        "positive": ~_NEGATIVE & ~annotations.c.withdrawn,
        "negative": _NEGATIVE & ~annotations.c.withdrawn,
        "conflict": annotations.c.conflict & ~annotations.c.withdrawn,
        "withdrawn": annotations.c.withdrawn,
    }
    equal = [(annotations.c.label, wanted.label), (annotations.c.annotator, wanted.annotator)]
    conditions = [
        *(column == value for column, value in equal if value),
        *named(annotations.c.video_id, wanted.name),
        *([kinds[wanted.kind]] if wanted.kind else []),
    ]
    total = db.execute(select(func.count()).select_from(annotations).where(*conditions)).scalar_one()
    query = select(annotations.c.id, annotations.c.video_id).where(annotations.c.id < before, *conditions)
    rows = db.execute(query.order_by(annotations.c.id.desc()).limit(limit))
    return total, {row.id: row.video_id for row in rows}


def replaced(db: Connection, ids: Iterable[int]) -> set[int]:
    """Those of these annotations whose frames a later one covers."""
    later = annotations.alias()
    covered = exists().where(
        later.c.video_id == annotations.c.video_id,
        later.c.label == annotations.c.label,
        later.c.id > annotations.c.id,
        ~later.c.withdrawn,
        later.c.watched_start <= annotations.c.watched_start,
        later.c.watched_end >= annotations.c.watched_end,
    )
    return set(db.scalars(select(annotations.c.id).where(annotations.c.id.in_(list(ids)), covered)))


def annotators(db: Connection) -> list[str]:
    return sorted(filter(None, db.scalars(select(annotations.c.annotator).distinct())))


def seconds_spent(db: Connection, label: str) -> float:
    """The time from each annotator's last answer, or else from the task's start, to the next answer."""
    query = (
        select(annotations.c.annotator, annotations.c.create_time, tasks.c.create_time)
        .join_from(annotations, tasks, isouter=True)
        .where(annotations.c.label == label)
    )
    total, last = 0.0, dict[str, float]()
    for annotator, answered, leased in db.execute(query.order_by(annotations.c.id)):
        gaps = (answered - since for since in (last.get(annotator), leased) if since is not None)
        total += next((gap for gap in gaps if 0 <= gap <= _LONGEST_PAUSE), 0)
        last[annotator] = answered
    return total


def outcomes(db: Connection, label: str) -> list[bool]:
    """For each answer that stands, oldest first, whether it has an action."""
    query = select(~_NEGATIVE).where(annotations.c.label == label, ~annotations.c.withdrawn)
    return list(db.scalars(query.order_by(annotations.c.id)))
