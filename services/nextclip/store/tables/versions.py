"""The project's counters: which change is the newest, and which vocabulary is in force."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from nextclip.store.db.schema.index import project
from nextclip.store.db.schema.labels import labels


class ProjectState(NamedTuple):
    version: int
    pool_version: int
    vocabulary: int
    vocabulary_points: int


_STATE = select(*(project.c[field] for field in ProjectState._fields))
_LABEL_VERSIONS = select(labels.c.name, labels.c.version).where(
    labels.c.name.in_(bindparam("names", expanding=True))
)


def state(db: Connection) -> ProjectState:
    return ProjectState(*db.execute(_STATE).one())


def label_names(db: Connection) -> list[str]:
    return list(db.scalars(select(labels.c.name).where(labels.c.listed).order_by(labels.c.name)))


def create_labels(db: Connection, names: Iterable[str]) -> None:
    """Rows for foreign keys to hold. Only `label_names.create` makes a label exist."""
    wanted = set(names)
    if new := wanted - set(db.scalars(_LABEL_VERSIONS, {"names": list(wanted)})):
        db.execute(insert(labels), [{"name": name, "version": 0} for name in sorted(new)])


def last_change(db: Connection, names: Iterable[str]) -> int:
    """The version that a ranking for these labels must have seen to be up to date."""
    return max(state(db).pool_version, last_answer(db, names))


def last_answer(db: Connection, names: Iterable[str]) -> int:
    """The version at which any of these labels last changed."""
    return int(max((row.version for row in db.execute(_LABEL_VERSIONS, {"names": list(names)})), default=0))


def labels_changed(db: Connection, names: Iterable[str]) -> int:
    version = state(db).version + 1
    db.execute(update(project).values(version=version))
    db.execute(update(labels).where(labels.c.name.in_(list(names))).values(version=version))
    return version


def pool_changed(db: Connection) -> None:
    db.execute(update(project).values(version=project.c.version + 1, pool_version=project.c.version + 1))


def set_vocabulary(db: Connection, vocabulary: int, points: int) -> None:
    db.execute(update(project).values(vocabulary=vocabulary, vocabulary_points=points))


def epoch(db: Connection) -> int:
    return int(db.execute(select(project.c.epoch)).scalar_one())


def next_epoch(db: Connection) -> int:
    db.execute(update(project).values(epoch=project.c.epoch + 1))
    return epoch(db)
