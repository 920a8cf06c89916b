"""Which model the project uses, and how its indexer is doing."""

from typing import NamedTuple

from sqlalchemy import Connection, distinct, func, select, update

from nextclip.store.db.schema.index import parts, stream_choice
from nextclip.values.streams import full_stream, rough_stream


class Choice(NamedTuple):
    model: str
    steps: str
    own_width: int
    generation: int

    @property
    def usable(self) -> tuple[str, ...]:
        """The streams of steps that were made with this model."""
        return (self.steps, rough_stream(self.steps), full_stream(self.steps)) if self.steps else ()


class Indexer(NamedTuple):
    words_wanted: bool
    outage: str
    rough_pace: float
    full_pace: float


_CHOICE = select(*(stream_choice.c[field] for field in Choice._fields))
_INDEXER = select(*(stream_choice.c[field] for field in Indexer._fields))


def choice(db: Connection) -> Choice:
    return Choice(*db.execute(_CHOICE).one())


def indexer(db: Connection) -> Indexer:
    return Indexer(*db.execute(_INDEXER).one())


def choose(db: Connection, **values: object) -> None:
    db.execute(update(stream_choice).values(values))


def forget_what_was_fitted(db: Connection) -> None:
    choose(db, generation=stream_choice.c.generation + 1)


def behind(db: Connection) -> list[str]:
    """The videos of which some part has no steps from the project's model."""
    return list(
        db.scalars(select(parts.c.video_id).distinct().where(parts.c.steps.not_in(choice(db).usable)))
    )


def count_with_own(db: Connection) -> int:
    return db.execute(select(func.count(distinct(parts.c.video_id))).where(parts.c.own != "")).scalar_one()


def record_own(db: Connection, video_id: str, stream: str) -> None:
    db.execute(update(parts).where(parts.c.video_id == video_id).values(own=stream))


def forget_own(db: Connection) -> None:
    db.execute(update(parts).values(own=""))
    choose(db, own_width=0)
    forget_what_was_fitted(db)
