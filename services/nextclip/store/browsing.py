"""The lists that the page shows: clips of the pool, and the history of annotations, newest first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, cast, exists, func, select

from nextclip.model.watching import Viewing
from nextclip.store.annotations import Stretch, _loaded
from nextclip.store.schema import annotations, clips, labels, rankings, sources, tasks, videos, watched

_LONGEST_PAUSE = 120  # seconds between two answers; after a longer one, the annotator was away


class PoolClip(NamedTuple):
    id: int
    video_id: str
    start_frame: int
    end_frame: int
    width: int
    height: int
    frames: int
    seconds: float
    """The last four are the video's."""


@dataclass(frozen=True)
class HistoryFilter:
    """What is empty matches all."""

    label: str = ""
    annotator: str = ""
    name: str = ""
    """Part of a video's name."""
    kind: Literal["", "positive", "negative", "conflict", "withdrawn"] = ""


_CLIPS = select(
    *(clips.c[field] for field in PoolClip._fields[:4]), *(videos.c[field] for field in PoolClip._fields[4:])
).join_from(clips, videos)


def _named(video_id: ColumnElement[Any], part: str) -> list[ColumnElement[bool]]:
    matches = sources.c.name.icontains(part, autoescape=True)
    return [exists().where(sources.c.video_id == video_id, matches)] if part else []


def pool(db: Connection, name: str, offset: int, limit: int) -> tuple[int, list[PoolClip]]:
    """How many watchable clips have `name` in their video's name, and some of them, in the order added."""
    matching = _CLIPS.where(~videos.c.replaced, *_named(clips.c.video_id, name))
    total = db.execute(select(func.count()).select_from(matching.subquery())).scalar_one()
    rows = db.execute(matching.order_by(clips.c.id).offset(offset).limit(limit))
    return total, [PoolClip(*row) for row in rows]


def with_ids(db: Connection, ids: Sequence[int]) -> list[PoolClip]:
    found = {row.id: PoolClip(*row) for row in db.execute(_CLIPS.where(clips.c.id.in_(ids)))}
    return [found[clip_id] for clip_id in ids if clip_id in found]


def holding(db: Connection, video_id: str, frame: int) -> PoolClip | None:
    query = _CLIPS.where(
        clips.c.video_id == video_id, clips.c.start_frame <= frame, clips.c.end_frame > frame
    )
    row = db.execute(query).first()
    return PoolClip(*row) if row else None


def names(db: Connection, video_ids: Iterable[str]) -> dict[str, str]:
    """Each video's name, as `sources.name_of` gives it."""
    query = select(sources.c.video_id, sources.c.name).where(sources.c.video_id.in_(set(video_ids)))
    best_last = query.order_by(sources.c.path.is_(None).desc(), sources.c.id.desc())
    return {row.video_id: row.name for row in db.execute(best_last)}


def stretches_of(db: Connection, video_ids: Iterable[str]) -> dict[str, list[Stretch]]:
    by_video = defaultdict(list)
    every_label = watched.c.label.in_(select(labels.c.name))  # so that the primary key is used
    for row in db.execute(select(watched).where(every_label, watched.c.video_id.in_(set(video_ids)))):
        viewing = Viewing(row.start_frame, row.end_frame, _loaded(row.actions))
        by_video[row.video_id].append(Stretch(row.label, row.video_id, viewing))
    return by_video


def ranking_id(db: Connection, label_names: Iterable[str], strategy: str) -> int | None:
    key = "\n".join(sorted(set(label_names)))
    query = select(rankings.c.id).where(rankings.c.labels == key, rankings.c.strategy == strategy)
    return next(iter(db.scalars(query).all()), None)


def history(db: Connection, wanted: HistoryFilter, before: int, limit: int) -> tuple[int, dict[int, str]]:
    """How many annotations match, and the video of each of the newest with an id under `before`."""
    negative = cast(annotations.c.actions, Text) == "[]"
    kinds = {
        "positive": ~negative & ~annotations.c.withdrawn,
        "negative": negative & ~annotations.c.withdrawn,
        "conflict": annotations.c.conflict & ~annotations.c.withdrawn,
        "withdrawn": annotations.c.withdrawn,
    }
    equal = [(annotations.c.label, wanted.label), (annotations.c.annotator, wanted.annotator)]
    conditions = [
        *(column == value for column, value in equal if value),
        *_named(annotations.c.video_id, wanted.name),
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
