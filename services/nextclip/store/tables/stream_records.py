"""Which step streams the project uses, and which of them each video has."""

from typing import NamedTuple

from sqlalchemy import Connection, func, insert, or_, select, update

from nextclip.store.db.schema.index import stream_choice, video_streams
from nextclip.store.db.schema.videos import videos


class Choice(NamedTuple):
    model: str
    steps: str
    own_width: int


class Held(NamedTuple):
    """The names of a video's streams; empty for one that it lacks."""

    steps: str = ""
    own: str = ""


_CHOICE = select(*(stream_choice.c[field] for field in Choice._fields))
_CHOSEN = select(stream_choice.c.steps).scalar_subquery()
_OUTDATED = or_(video_streams.c.steps.is_(None), video_streams.c.steps != _CHOSEN)


def choice(db: Connection) -> Choice:
    return Choice(*db.execute(_CHOICE).one())


def choose(db: Connection, **values: object) -> None:
    db.execute(update(stream_choice).values(values))


def held(db: Connection) -> dict[str, Held]:
    chosen = choice(db).steps
    return {
        row.video_id: Held(chosen if row.steps == chosen and not row.lost else "", row.own)
        for row in db.execute(select(video_streams))
    }


def behind(db: Connection, lost_too: bool = False) -> list[str]:
    """The videos for which the chosen stream has yet to be made."""
    wanted = or_(_OUTDATED, video_streams.c.lost) if lost_too else _OUTDATED
    return list(db.scalars(select(videos.c.id).outerjoin(video_streams).where(wanted).order_by(videos.c.id)))


def count_with_own(db: Connection) -> int:
    return db.execute(select(func.count()).where(video_streams.c.own != "")).scalar_one()


def record(db: Connection, video_id: str, **values: object) -> None:
    if not db.execute(
        update(video_streams).where(video_streams.c.video_id == video_id).values(values)
    ).rowcount:
        db.execute(
            insert(video_streams), {"video_id": video_id, "steps": "", "lost": False, "own": "", **values}
        )


def forget_own(db: Connection) -> None:
    db.execute(update(video_streams).values(own=""))
    choose(db, own_width=0)
