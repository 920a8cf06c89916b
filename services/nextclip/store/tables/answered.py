"""What the history of answers says about the detector, and about the work done."""

from collections import defaultdict
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from nextclip.store.db.schema.labels import annotations, tasks

_LONGEST_PAUSE = 120  # seconds between two answers; after a longer one, the annotator was away


def _standing(label: str) -> ColumnElement[bool]:
    return (annotations.c.label == label) & ~annotations.c.withdrawn


def edges(db: Connection, label: str) -> dict[str, set[int]]:
    """For each video, the frames at which someone began or stopped watching."""
    found: dict[str, set[int]] = defaultdict(set)
    spans = select(annotations.c.video_id, annotations.c.watched_start, annotations.c.watched_end)
    for video_id, start, end in db.execute(spans.where(_standing(label), ~annotations.c.added)):
        found[video_id] |= {start, end}
    return found


def clips_of_strategy(db: Connection, label: str, strategy: str, since_version: int) -> list[int]:
    """The clips that it handed out and that were answered, oldest first."""
    query = select(tasks.c.clip_id).join_from(annotations, tasks).group_by(tasks.c.clip_id)
    query = query.where(_standing(label), tasks.c.strategy == strategy, tasks.c.version >= since_version)
    return list(db.scalars(query.order_by(func.min(annotations.c.id))))


def last_suggestions(db: Connection, label: str, count: int) -> dict[int, list[Any]]:
    """By clip, what the detector had suggested for the newest answers: start, end and score."""
    query = select(tasks.c.clip_id, tasks.c.suggestions).join_from(annotations, tasks).where(_standing(label))
    rows = db.execute(query.order_by(annotations.c.id.desc()).limit(count))
    return {
        clip_id: own
        for clip_id, suggestions in rows
        if (own := [(start, end, score) for name, start, end, _, score, *_ in suggestions if name == label])
    }


def work(db: Connection, label: str) -> list[tuple[float, float]]:
    """When each answer came, and the seconds since its annotator's last, or else since its task began."""
    query = (
        select(annotations.c.annotator, annotations.c.create_time, tasks.c.create_time)
        .join_from(annotations, tasks, isouter=True)
        .where(annotations.c.label == label)
    )
    spent, last = [], dict[str, float]()
    for annotator, answered, leased in db.execute(query.order_by(annotations.c.id)):
        gaps = (answered - since for since in (last.get(annotator), leased) if since is not None)
        spent.append((answered, next((gap for gap in gaps if 0 <= gap <= _LONGEST_PAUSE), 0.0)))
        last[annotator] = answered
    return spent
