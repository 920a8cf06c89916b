"""Reads the whole history of a label in a video, and stores what it comes to."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import BindParameter, Connection, RowMapping, bindparam, delete, insert, select, update

from nextclip.store.db.schema.labels import annotations, conflicts, watched
from nextclip.store.db.schema.videos import videos
from nextclip.store.tables.action_json import loaded_actions, stored_actions, stored_excerpts
from nextclip.values.history import Given, Recorded, Remains, remains_of
from nextclip.values.resolution import Resolution, resolve
from nextclip.values.viewings import Viewing

Item = TypeVar("Item")
_AT_ONCE = 5000  # a statement takes only so many parameters

_VIDEOS: BindParameter[Any] = bindparam("videos", expanding=True)
_ANSWERS = (
    select(annotations)
    .where(annotations.c.video_id.in_(_VIDEOS), annotations.c.label == bindparam("name"))
    .order_by(annotations.c.id)
)
_CONFLICTS = select(conflicts).where(
    conflicts.c.video_id.in_(_VIDEOS), conflicts.c.label == bindparam("name")
)
_REMOVED = select(videos.c.id).where(videos.c.id.in_(_VIDEOS), videos.c.removed)
_CLEAR = delete(watched).where(watched.c.video_id.in_(_VIDEOS), watched.c.label == bindparam("name"))
_SET_FLAGS = update(annotations).where(annotations.c.id == bindparam("answer"))
_INSERT_WATCHED = insert(watched)


class Subject(NamedTuple):
    """What a history is about."""

    video_id: str
    label: str


@dataclass
class History:
    answers: list[Recorded]
    """Oldest first, withdrawn ones included."""

    def remains(self) -> dict[int, Remains]:
        return remains_of(self._standing())

    def resolve(self) -> Resolution:
        return resolve(self._standing())

    def _standing(self) -> list[Given]:
        return [answer.given for answer in self.answers if not answer.withdrawn]


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(itertools.islice(remaining, _AT_ONCE)):
        yield batch


def _by_label(subjects: Iterable[Subject]) -> Iterator[dict[str, Any]]:
    """The parameters of statements that together cover the subjects."""
    video_ids = defaultdict(list)
    for video_id, label in subjects:
        video_ids[label].append(video_id)
    return ({"name": label, "videos": batch} for label, ids in video_ids.items() for batch in batches(ids))


def load(db: Connection, subjects: Collection[Subject]) -> dict[Subject, History]:
    found = {subject: History([]) for subject in subjects}
    for some in _by_label(found):
        for row in db.execute(_ANSWERS, some).mappings().all():
            found[Subject(row["video_id"], row["label"])].answers.append(_recorded(row))
    return found


def _recorded(row: RowMapping) -> Recorded:
    viewing = Viewing(row["watched_start"], row["watched_end"], loaded_actions(row["actions"]))
    return Recorded(
        Given(
            row["id"], viewing, row["added"], frozenset(row["unseen"] or ()), frozenset(row["beside"] or ())
        ),
        row["annotator"],
        row["session"],
        row["task_id"] or "",
        row["source"],
        (*(row["earlier_versions"] or ()), row["version"]),
        row["withdrawn"],
        row["conflict"],
        row["replaced"],
    )


def publish(db: Connection, resolved: Mapping[Subject, tuple[History, Resolution]]) -> list[int]:
    """Returns the ids of the new conflicts. A removed video has neither watched frames nor conflicts."""
    new_conflicts = []
    for some in _by_label(resolved):
        removed = set(db.scalars(_REMOVED, some))
        subjects = [Subject(video_id, some["name"]) for video_id in some["videos"] if video_id not in removed]
        present = {subject: resolved[subject][1] for subject in subjects}
        db.execute(_CLEAR, some)
        if rows := [_row(subject, stretch) for subject in present for stretch in present[subject].stretches]:
            db.execute(_INSERT_WATCHED, rows)
        new_conflicts += _publish_conflicts(db, some, present)
    if flags := [row for history, resolution in resolved.values() for row in _new_flags(history, resolution)]:
        db.execute(_SET_FLAGS, flags)
    return new_conflicts


def rewrite(db: Connection, subjects: Collection[Subject]) -> None:
    publish(db, {subject: (history, history.resolve()) for subject, history in load(db, subjects).items()})


def _row(subject: Subject, stretch: Viewing) -> dict[str, Any]:
    return {
        **subject._asdict(),
        "start_frame": stretch.start,
        "end_frame": stretch.end,
        "actions": stored_actions(stretch.actions, marks=True),
        "action_count": len(stretch.actions),
    }


def _new_flags(history: History, resolution: Resolution) -> Iterator[dict[str, Any]]:
    for answer in history.answers:
        number = answer.given.id
        conflict = number in resolution.dissenting
        replaced = not answer.withdrawn and number not in resolution.remains
        if (conflict, replaced) != (answer.conflict, answer.replaced):
            yield {"answer": number, "conflict": conflict, "replaced": replaced}


def _publish_conflicts(db: Connection, some: dict[str, Any], present: dict[Subject, Resolution]) -> list[int]:
    """A conflict that has not changed keeps its id."""
    wanted = {
        (*subject, dispute.start, dispute.end): stored_excerpts(dispute.sides)
        for subject, resolution in present.items()
        for dispute in resolution.disputes
    }
    gone = []
    for row in db.execute(_CONFLICTS, some).all():
        if wanted.get(key := (row.video_id, row.label, row.start_frame, row.end_frame)) == row.sides:
            del wanted[key]
        else:
            gone.append(row.id)
    for batch in batches(gone):
        db.execute(delete(conflicts).where(conflicts.c.id.in_(batch)))
    columns = ("video_id", "label", "start_frame", "end_frame", "sides")
    rows = [dict(zip(columns, (*key, sides), strict=True)) for key, sides in wanted.items()]
    return sorted(db.scalars(insert(conflicts).returning(conflicts.c.id), rows)) if rows else []
