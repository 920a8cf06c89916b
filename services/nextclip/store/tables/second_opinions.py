"""Which clips go blind to a second person, and the pairs of answers that came of it."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, Connection, Row, cast, delete, exists, func, insert, literal, select

from nextclip.store.db.schema.index import clips
from nextclip.store.db.schema.labels import annotations, blind_share, skips, tasks
from nextclip.store.db.schema.videos import videos
from nextclip.store.tables.action_json import loaded_actions
from nextclip.store.tables.progress import is_free
from nextclip.store.tables.rankings import RankedClip
from nextclip.store.tables.videos import CAN_BE_SHOWN
from nextclip.values.agreement import agreement_of
from nextclip.values.labels import Agreement
from nextclip.values.links import PLATFORMS
from nextclip.values.tasks import BATCH
from nextclip.values.viewings import Viewing

_REASON = "This clip goes to two people, to measure how well they agree."
_NOT_PEOPLE = ("", BATCH, *PLATFORMS)
"""Holders who cannot be told from the first person."""

# Fibonacci hashing: any run of clips has its share, and a larger share keeps those of a smaller one.
_TURN = 2**32
_DRAW = (cast(clips.c.id, BigInteger) * literal(2_654_435_769, BigInteger)) % literal(_TURN, BigInteger)


def share(db: Connection) -> float:
    return db.scalar(select(blind_share.c.share)) or 0.0


def set_share(db: Connection, value: float) -> None:
    db.execute(delete(blind_share))
    db.execute(insert(blind_share).values(id=1, share=value))


def due(db: Connection, labels: Sequence[str], annotator: str, count: int) -> list[RankedClip]:
    """Free clips of the share that exactly one other person has answered, for one of these labels."""
    if annotator in _NOT_PEOPLE or not (wanted := share(db)):
        return []
    other = annotations.alias()
    seen_by_another = exists().where(
        other.c.video_id == clips.c.video_id,
        other.c.label == annotations.c.label,
        other.c.annotator != annotations.c.annotator,
        ~other.c.withdrawn,
        other.c.watched_start < clips.c.end_frame,
        other.c.watched_end > clips.c.start_frame,
    )
    query = (
        select(clips.c.id)
        .select_from(annotations.join(tasks).join(clips).join(videos, videos.c.id == clips.c.video_id))
        .where(
            annotations.c.label.in_(labels),
            annotations.c.annotator.not_in(["", annotator]),
            ~annotations.c.withdrawn,
            ~annotations.c.replaced,
            literal(int(wanted * _TURN), BigInteger) > _DRAW,
            CAN_BE_SHOWN,
            is_free(time.time()),
            ~seen_by_another,
            ~exists().where(skips.c.clip_id == clips.c.id, skips.c.label == annotations.c.label),
        )
        .group_by(clips.c.id)
        .order_by(func.min(annotations.c.id))
    )
    return [RankedClip(clip_id, [], _REASON, True) for clip_id in db.scalars(query.limit(count))]


def agreement(db: Connection, label: str) -> Agreement | None:
    """Each person's last word counts, up to the first blind answer: what came later may have seen both."""
    blind = select(tasks.c.clip_id).where(tasks.c.blind)
    query = (
        select(annotations, tasks.c.clip_id, tasks.c.blind)
        .join(tasks)
        .where(annotations.c.label == label, ~annotations.c.withdrawn, tasks.c.clip_id.in_(blind))
    )
    first: dict[int, Row[Any]] = {}
    pairs: dict[int, tuple[Viewing, Viewing]] = {}
    for row in db.execute(query.order_by(annotations.c.id)):
        if not row.blind:
            first[row.clip_id] = row
        elif (earlier := first.get(row.clip_id)) and earlier.annotator != row.annotator:
            pairs.setdefault(row.clip_id, (_viewing(earlier), _viewing(row)))
    return agreement_of(list(pairs.values())) if pairs else None


def _viewing(row: Row[Any]) -> Viewing:
    return Viewing(row.watched_start, row.watched_end, loaded_actions(row.actions))
