"""The history of annotations, and the watched stretches that it comes to."""

import functools
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, tuple_, update

from nextclip.store.db.schema.labels import annotations, watched
from nextclip.store.tables import histories, sources
from nextclip.store.tables.action_json import loaded_actions, stored_actions
from nextclip.store.tables.histories import Subject
from nextclip.values.errors import NotFound
from nextclip.values.history import Recorded
from nextclip.values.labels import Action, Annotation
from nextclip.values.resolution import Excerpt
from nextclip.values.viewings import Viewing, undisputed

_INSERT = insert(annotations).returning(annotations.c.id)
_UPDATE = update(annotations).where(annotations.c.id == bindparam("answer"))


class Stretch(NamedTuple):
    label: str
    video_id: str
    viewing: Viewing


def add(db: Connection, subject: Subject, answer: Recorded) -> Recorded:
    """Returns the answer with its id. Only `operations.labels.changes` knows what it may replace."""
    given = answer.given
    row = {
        **subject._asdict(),
        "watched_start": given.viewing.start,
        "watched_end": given.viewing.end,
        "actions": stored_actions(given.viewing.actions),
        "added": given.added,
        "unseen": sorted(given.unseen) or None,
        "annotator": answer.annotator,
        "session": answer.session,
        "task_id": answer.task or None,
        "source": answer.source,
        "create_time": time.time(),
        "version": answer.versions[-1],
        "withdrawn": False,
        "conflict": False,
    }
    return replace(answer, given=replace(given, id=db.execute(_INSERT, row).scalar_one()))


def store_turns(db: Connection, answers: Iterable[Recorded]) -> None:
    """Records that these answers have been withdrawn or restored."""
    rows = [
        {
            "answer": answer.given.id,
            "withdrawn": answer.withdrawn,
            "version": answer.versions[-1],
            "earlier_versions": answer.versions[:-1],
            "unseen": sorted(answer.given.unseen) or None,
        }
        for answer in answers
    ]
    if rows:
        db.execute(_UPDATE, rows)


def set_beside(db: Connection, beside: dict[int, list[int]]) -> None:
    if beside:
        db.execute(_UPDATE, [{"answer": answer, "beside": others} for answer, others in beside.items()])


def subjects_of(db: Connection, ids: Sequence[int]) -> set[Subject]:
    found: dict[int, Subject] = {}
    for batch in histories.batches(number for number in ids if 0 < number < 2**31):
        rows = db.execute(
            select(*annotations.c["id", "video_id", "label"]).where(annotations.c.id.in_(batch))
        )
        found |= {number: Subject(video_id, label) for number, video_id, label in rows}
    for number in ids:
        if number not in found:
            raise NotFound(f"There is no annotation {number}.")
    return set(found.values())


def matching(db: Connection, withdrawn: bool, **wanted: str | int) -> list[int]:
    """The ids of those whose columns have these values. An empty value matches all."""
    given = {column: value for column, value in wanted.items() if value}
    query = select(annotations.c.id).filter_by(withdrawn=withdrawn, **given)
    return list(db.scalars(query.order_by(annotations.c.id)))


def subjects(db: Connection, **wanted: str) -> list[Subject]:
    query = select(annotations.c.video_id, annotations.c.label).filter_by(**wanted).distinct()
    return [Subject(*row) for row in db.execute(query)]


def using_track(
    db: Connection, video_id: str, track: int, withdrawn_too: bool = False
) -> dict[int, tuple[Action, ...]]:
    """By id, the actions of each annotation that takes boxes from this track."""
    query = select(*annotations.c["id", "actions", "withdrawn"]).where(annotations.c.video_id == video_id)
    return {
        row.id: loaded_actions(row.actions)
        for row in db.execute(query)
        if (withdrawn_too or not row.withdrawn) and any(a.get("track") == track for a in row.actions)
    }


def rebox(db: Connection, annotation_id: int, actions: Iterable[Action]) -> str:
    """Stores the same actions with the boxes that their tracks now give. Returns the annotation's label."""
    db.execute(_UPDATE, {"answer": annotation_id, "actions": stored_actions(actions)})
    (subject,) = subjects_of(db, [annotation_id])
    histories.rewrite(db, [subject])
    return subject.label


def rewrite(db: Connection, video_id: str) -> None:
    """Works out again what a video's history comes to, for every label."""
    histories.rewrite(db, subjects(db, video_id=video_id))


def with_ids(db: Connection, ids: Iterable[int]) -> list[Annotation]:
    batches = histories.batches(sorted(set(ids)))
    return [annotation for batch in batches for annotation in _history(db, [annotations.c.id.in_(batch)])]


def quoted(db: Connection, excerpts: Sequence[Excerpt]) -> list[Annotation]:
    """Each excerpt's annotation, cut down to it."""
    whole = {annotation.id: annotation for annotation in with_ids(db, (answer for answer, _ in excerpts))}
    return [
        replace(whole[answer], watched_start=part.start, watched_end=part.end, actions=part.actions)
        for answer, part in excerpts
        if answer in whole  # its video may have been erased since
    ]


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
            row.added,
            row.replaced,
            row.source,
            row.version,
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


def settled_stretches(db: Connection, label: str) -> list[Stretch]:
    """What may train: the stretches without the frames that are in conflict."""
    return [
        stretch._replace(viewing=viewing)
        for stretch in stretches(db, label)
        for viewing in undisputed(stretch.viewing)
    ]
