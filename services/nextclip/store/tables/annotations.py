"""The history of annotations, and the watched stretches that it comes to."""

import functools
import time
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, tuple_, update

from nextclip.store.db.schema.labels import annotations, watched
from nextclip.store.tables import sources
from nextclip.values.errors import NotFound
from nextclip.values.labels import Action, Annotation
from nextclip.values.viewings import Viewing, resolve


class Stretch(NamedTuple):
    label: str
    video_id: str
    viewing: Viewing


def _stored(actions: Iterable[Action]) -> list[Any]:
    return [{"start": a.start_frame, "end": a.end_frame, "box": a.box, "track": a.track} for a in actions]


def loaded_actions(stored: list[Any]) -> tuple[Action, ...]:
    return tuple(Action(a["start"], a["end"], a["box"], a.get("track")) for a in stored)


def add(
    db: Connection,
    video_id: str,
    label: str,
    viewing: Viewing,
    annotator: str,
    task_id: str | None,
    conflict: bool,
) -> int:
    row = {
        "video_id": video_id,
        "label": label,
        "watched_start": viewing.start,
        "watched_end": viewing.end,
        "actions": _stored(viewing.actions),
        "annotator": annotator,
        "task_id": task_id,
        "create_time": time.time(),
        "withdrawn": False,
        "conflict": conflict,
    }
    annotation_id: int = db.execute(insert(annotations).returning(annotations.c.id), row).scalar_one()
    _rewrite_watched(db, video_id, label)
    return annotation_id


def withdraw(db: Connection, annotation_id: int) -> str:
    """Returns the annotation's label."""
    withdrawing = update(annotations).where(annotations.c.id == annotation_id).values(withdrawn=True)
    in_range = 0 < annotation_id < 2**31
    row = in_range and db.execute(withdrawing.returning(annotations.c.video_id, annotations.c.label)).first()
    if not row:
        raise NotFound(f"There is no annotation {annotation_id}.")
    _rewrite_watched(db, row.video_id, row.label)
    return str(row.label)


def using_track(db: Connection, video_id: str, track: int) -> dict[int, tuple[Action, ...]]:
    """By id, the actions of each annotation that is not withdrawn and takes boxes from this track."""
    live = select(annotations.c.id, annotations.c.actions).where(
        annotations.c.video_id == video_id, ~annotations.c.withdrawn
    )
    rows = db.execute(live)
    return {
        row.id: loaded_actions(row.actions)
        for row in rows
        if any(a.get("track") == track for a in row.actions)
    }


def rebox(db: Connection, annotation_id: int, actions: Iterable[Action]) -> str:
    """Stores the same actions with the boxes that their tracks now give. Returns the annotation's label."""
    reboxing = update(annotations).where(annotations.c.id == annotation_id).values(actions=_stored(actions))
    row = db.execute(reboxing.returning(annotations.c.video_id, annotations.c.label)).one()
    _rewrite_watched(db, row.video_id, row.label)
    return str(row.label)


def _viewings(db: Connection, video_id: str, label: str, *conditions: ColumnElement[bool]) -> list[Viewing]:
    live = select(annotations.c.watched_start, annotations.c.watched_end, annotations.c.actions).where(
        annotations.c.video_id == video_id,
        annotations.c.label == label,
        ~annotations.c.withdrawn,
        *conditions,
    )
    rows = db.execute(live.order_by(annotations.c.id))
    return [Viewing(start, end, loaded_actions(actions)) for start, end, actions in rows]


def given_since(
    db: Connection, video_id: str, label: str, since: float, other_than_task: str
) -> list[Viewing]:
    by_others = annotations.c.task_id.is_distinct_from(other_than_task)
    return _viewings(db, video_id, label, annotations.c.create_time >= since, by_others)


def _rewrite_watched(db: Connection, video_id: str, label: str) -> None:
    db.execute(delete(watched).where(watched.c.label == label, watched.c.video_id == video_id))
    rows = [
        {
            "label": label,
            "video_id": video_id,
            "start_frame": viewing.start,
            "end_frame": viewing.end,
            "actions": _stored(viewing.actions),
            "action_count": len(viewing.actions),
        }
        for viewing in resolve(_viewings(db, video_id, label))
    ]
    if rows:
        db.execute(insert(watched), rows)


def with_ids(db: Connection, ids: Sequence[int]) -> list[Annotation]:
    return _history(db, [annotations.c.id.in_(ids)])


def page(db: Connection, label: str, video_id: str, after: int, limit: int) -> list[Annotation]:
    """Oldest first. An empty `label` or `video_id` matches all."""
    wanted = [(annotations.c.label, label), (annotations.c.video_id, video_id)]
    return _history(
        db, [annotations.c.id > after, *(column == value for column, value in wanted if value)], limit
    )


def _history(
    db: Connection, conditions: list[ColumnElement[bool]], limit: int | None = None
) -> list[Annotation]:
    name_of = functools.cache(functools.partial(sources.name_of, db))
    return [
        Annotation(
            row.id,
            name_of(row.video_id),
            row.label,
            row.watched_start,
            row.watched_end,
            loaded_actions(row.actions),
            row.annotator,
            datetime.fromtimestamp(row.create_time, UTC),
            row.withdrawn,
            row.conflict,
        )
        for row in db.execute(
            select(annotations).where(*conditions).order_by(annotations.c.id).limit(limit)
        ).all()
    ]


def stretches(
    db: Connection, label: str, after: tuple[str, str, int] = ("", "", 0), limit: int | None = None
) -> list[Stretch]:
    """In order of label, video id and frame. An empty `label` matches all."""
    key = (watched.c.label, watched.c.video_id, watched.c.start_frame)
    query = select(watched).where(tuple_(*key) > after, *([watched.c.label == label] if label else []))
    return [
        Stretch(row.label, row.video_id, Viewing(row.start_frame, row.end_frame, loaded_actions(row.actions)))
        for row in db.execute(query.order_by(*key).limit(limit))
    ]
