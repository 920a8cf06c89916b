"""The newest ranking for each set of labels and strategy."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from nextclip.store.db.schema.index import clips, ranked_clips, rankings
from nextclip.store.db.schema.labels import labels
from nextclip.store.db.schema.videos import videos
from nextclip.store.tables import jobs, versions
from nextclip.store.tables.progress import is_free, is_unlabelled
from nextclip.values.detections import Detection

_IN_USE_SECONDS = 3600  # a ranking that nobody has asked for in this long is no longer kept fresh


class Ranking(NamedTuple):
    id: int
    key: str
    strategy: str
    version: int | None
    complete: bool
    use_time: float

    @property
    def labels(self) -> list[str]:
        return self.key.split("\n")

    @property
    def in_use(self) -> bool:
        return self.use_time > time.time() - _IN_USE_SECONDS

    def has_seen(self, version: int) -> bool:
        return self.version is not None and self.version >= version


class RankedClip(NamedTuple):
    clip_id: int
    suggestions: list[Any]
    reason: str
    exact: bool

    @staticmethod
    def of(clip_id: int, suggestions: Iterable[Detection], reason: str, exact: bool) -> "RankedClip":
        return RankedClip(
            clip_id, [list(vars(suggestion).values()) for suggestion in suggestions], reason, exact
        )


_ALL = select(rankings)
_BY_KEY = _ALL.where(rankings.c.labels == bindparam("key"), rankings.c.strategy == bindparam("strategy"))
_FREE = (
    select(ranked_clips.c.clip_id, ranked_clips.c.suggestions, ranked_clips.c.reason, ranked_clips.c.exact)
    .select_from(ranked_clips.join(clips).join(videos))
    .where(
        ranked_clips.c.ranking_id == bindparam("ranking"),
        is_free(bindparam("now")),
        exists().where(labels.c.name.in_(bindparam("labels", expanding=True)), is_unlabelled(labels.c.name)),
    )
    .order_by(ranked_clips.c.position)
    .limit(bindparam("count"))
)


def get(db: Connection, ranking_id: int) -> Ranking:
    return Ranking(*db.execute(_ALL.where(rankings.c.id == ranking_id)).one())


def _key(names: Sequence[str]) -> str:
    return "\n".join(sorted(set(names)))


def find(db: Connection, names: Sequence[str], strategy: str) -> Ranking | None:
    row = db.execute(_BY_KEY, {"key": _key(names), "strategy": strategy}).first()
    return Ranking(*row) if row else None


def use(db: Connection, names: Sequence[str], strategy: str) -> Ranking:
    """The ranking for these labels, which from now on is kept fresh."""
    if (ranking := find(db, names, strategy)) is None:
        versions.create_labels(db, names)
        db.execute(insert(rankings).values(labels=_key(names), strategy=strategy, complete=False, use_time=0))
        return use(db, names, strategy)
    if ranking.use_time < time.time() - 60:
        _change(db, ranking.id, use_time=time.time())
        if not ranking.in_use:
            ask_for(db, ranking.id)
    return ranking


def free_clips(db: Connection, ranking: Ranking, count: int) -> list[RankedClip]:
    """Its best clips that are still unlabelled and that nobody holds."""
    values = {"ranking": ranking.id, "now": time.time(), "labels": ranking.labels, "count": count}
    return [RankedClip(*row) for row in db.execute(_FREE, values)]


def stale(db: Connection) -> list[Ranking]:
    """Those in use that have not seen the last change to their labels or the pool."""
    in_use = [ranking for row in db.execute(_ALL).all() if (ranking := Ranking(*row)).in_use]
    return [ranking for ranking in in_use if not ranking.has_seen(versions.last_change(db, ranking.labels))]


def any_in_use(db: Connection) -> bool:
    return any(Ranking(*row).in_use for row in db.execute(_ALL).all())


def ask_for(db: Connection, ranking_id: int) -> None:
    jobs.ask_for(db, "rank", ranking_id)


def ask_for_stale(db: Connection, labels_in_use: Iterable[str] = ()) -> None:
    """Ask for every stale ranking, and for a first one for each of these labels that has none."""
    wanted = stale(db)
    for ranking in wanted:
        ask_for(db, ranking.id)
    for label in set(labels_in_use).difference(*(ranking.labels for ranking in wanted)):
        use(db, [label], "auto")


def mark_used_up(db: Connection, ranking_id: int) -> None:
    _change(db, ranking_id, version=None)


def is_used_up(db: Connection, ranking: Ranking) -> bool:
    """Whether a caller has wanted more clips than it held."""
    held = select(ranked_clips.c.clip_id).where(ranked_clips.c.ranking_id == ranking.id).limit(1)
    return ranking.version is None and db.scalar(held) is not None


def publish(
    db: Connection, ranking_id: int, version: int, complete: bool, head: Sequence[RankedClip]
) -> None:
    _change(db, ranking_id, version=version, complete=complete)
    db.execute(delete(ranked_clips).where(ranked_clips.c.ranking_id == ranking_id))
    # A video may have been erased while its clips were ranked.
    there = set(db.scalars(select(clips.c.id).where(clips.c.id.in_([clip.clip_id for clip in head]))))
    if kept := [clip for clip in head if clip.clip_id in there]:
        rows = [{"ranking_id": ranking_id, "position": at, **clip._asdict()} for at, clip in enumerate(kept)]
        db.execute(insert(ranked_clips), rows)


def _change(db: Connection, ranking_id: int, **values: object) -> None:
    db.execute(update(rankings).where(rankings.c.id == ranking_id).values(values))
