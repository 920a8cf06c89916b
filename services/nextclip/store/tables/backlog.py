"""The parts that wait to be indexed, and which of them come first."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, case, func, select, true, update

from nextclip.store.db.schema.index import clips, parts, ranked_clips
from nextclip.store.db.schema.labels import watched
from nextclip.store.tables import jobs, stream_records, versions
from nextclip.store.tables.parts import ROWS, read
from nextclip.values.parts import Part
from nextclip.values.streams import full_stream, words_stream

Stage = Literal["rough", "points", "full"]

_MOST_TRIES = 3
_SMALL_PARTS, _SMALL_STEPS = 24, 200  # more are taken at once if they are this short in all
_UNSURE = 20  # clips at the head of each ranking
_CRASHED = "the process died each time that it was read"
_STEPS = parts.c.end_step - parts.c.first_step
IS_URGENT = parts.c.turn < 0
IS_BARE = parts.c.cut & (parts.c.steps == "")
"""Its clips are in the pool, but its steps were lost."""


class Failure(NamedTuple):
    video_id: str
    start_frame: int
    end_frame: int
    reason: str


def _waits_for(db: Connection, stage: Stage) -> ColumnElement[bool]:
    choice = stream_records.choice(db)
    lacks = {
        "rough": parts.c.steps.not_in(choice.usable),
        "points": (parts.c.points == "") & parts.c.cut,
        "full": parts.c.steps != full_stream(choice.steps),
    }
    return lacks[stage] & (parts.c.failure == "")


def _overlapping(spans: FromClause, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    part = parts.alias()
    overlap = (
        (part.c.video_id == spans.c.video_id)
        & (part.c.start_frame < spans.c.end_frame)
        & (spans.c.start_frame < part.c.end_frame)
    )
    return parts.c.id.in_(select(part.c.id).join(spans, overlap).where(*conditions))


_IS_LABELLED = _overlapping(watched)
_IS_UNSURE = _overlapping(
    clips, clips.c.id.in_(select(ranked_clips.c.clip_id).where(ranked_clips.c.position < _UNSURE))
)


def waits(db: Connection, stage: Stage, only: ColumnElement[bool] = true()) -> bool:  # noqa: B008
    return db.scalar(select(parts.c.id).where(_waits_for(db, stage), only).limit(1)) is not None


def next_stage(db: Connection, refining: bool) -> Stage | None:
    """Unless it is `refining`, the costly streams are made only where someone waits for them."""
    if waits(db, "rough"):
        return "rough"
    if stream_records.indexer(db).words_wanted:
        return "points"
    return "full" if waits(db, "full", true() if refining else IS_URGENT) else None


def steps_left(db: Connection, stage: Stage, only: ColumnElement[bool] = true()) -> int:  # noqa: B008
    return int(db.scalar(select(func.sum(_STEPS)).where(_waits_for(db, stage), only)) or 0)


def steps_in_all(db: Connection) -> int:
    return int(db.scalar(select(func.sum(_STEPS))) or 0)


def take(
    db: Connection, stage: Stage, count: int, under_way: Collection[int], only: ColumnElement[bool]
) -> list[Part]:
    """The next parts. A try is counted first, and one that was under way in a crash is taken alone."""
    crashed = update(parts).where(parts.c.tries >= _MOST_TRIES, parts.c.id.not_in(under_way))
    db.execute(crashed.values(failure=_CRASHED, tries=0))
    waiting = ROWS.where(_waits_for(db, stage), parts.c.id.not_in(under_way), only)
    if suspect := read(db, waiting.where(parts.c.tries > 0).limit(1)):
        taken = [] if under_way else suspect
    else:
        need = case((IS_URGENT | IS_BARE, 0), (_IS_LABELLED, 1), (_IS_UNSURE, 2), else_=3)
        taken = read(db, waiting.order_by(need, parts.c.turn, parts.c.id).limit(max(count, _SMALL_PARTS)))
        while len(taken) > count and sum(part.span.steps for part in taken) > _SMALL_STEPS:
            taken.pop()
    db.execute(update(parts).where(parts.c.id.in_([p.id for p in taken])).values(tries=parts.c.tries + 1))
    return taken


def give_back(db: Connection, part_ids: Collection[int]) -> None:
    db.execute(update(parts).where(parts.c.id.in_(part_ids)).values(tries=0))


def has_suspect(db: Connection, stage: Stage) -> bool:
    return waits(db, stage, parts.c.tries > 0)


def hurry(db: Connection, video_ids: Sequence[str] | None) -> None:
    """Someone waits for these videos, or for all, and for the parts that the detectors learn from."""
    wanted = true() if video_ids is None else parts.c.video_id.in_(video_ids) | _IS_LABELLED
    db.execute(update(parts).where(wanted, _waits_for(db, "full")).values(turn=-1))


def failures(db: Connection) -> list[Failure]:
    columns = parts.c.video_id, parts.c.start_frame, parts.c.end_frame, parts.c.failure
    failed = select(*columns).where(parts.c.failure != "").order_by(*columns)
    return [Failure(*row) for row in db.execute(failed)]


def set_aside(db: Connection, video_id: str, reason: str) -> None:
    """The video's parts that are not in the pool yet wait for the next `add`."""
    db.execute(update(parts).where(parts.c.video_id == video_id, ~parts.c.cut).values(failure=reason))


def forget_failures(db: Connection, video_ids: Collection[str] | None) -> None:
    """Of these videos, or of all."""
    for video_id in {failure.video_id for failure in failures(db)}:
        if video_ids is None or video_id in video_ids:
            db.execute(update(parts).where(parts.c.video_id == video_id).values(failure=""))


def ask_for_indexing(db: Connection) -> None:
    stream_records.choose(db, outage="")
    jobs.ask_for(db, "index", 0)


def lacks_words(db: Connection) -> bool:
    other = parts.c.words != words_stream(versions.state(db).vocabulary)
    return db.scalar(select(parts.c.id).where(parts.c.points != "", other).limit(1)) is not None
