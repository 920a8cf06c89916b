"""Tasks, and the leases that keep two annotators off one clip."""

import functools
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, insert, or_, select, update

from nextclip.store.db.schema.index import clips
from nextclip.store.db.schema.labels import annotations, leases, skips, tasks
from nextclip.store.db.schema.videos import videos
from nextclip.store.tables import label_names, sources, versions
from nextclip.store.tables.progress import is_free, is_unlabelled
from nextclip.store.tables.rankings import RankedClip
from nextclip.values.detections import Detection, asked_about
from nextclip.values.errors import NotFound
from nextclip.values.labels import Box
from nextclip.values.tasks import HeldClip, Task

_ONE = (
    select(tasks, clips.c.video_id, clips.c.start_frame, clips.c.end_frame)
    .join(clips)
    .where(tasks.c.id == bindparam("task"))
)
_END_ANY_LEASE = delete(leases).where(leases.c.clip_id == bindparam("clip_id"))
_END_OWN_LEASE = _END_ANY_LEASE.where(leases.c.task_id == bindparam("task")).returning(leases.c.expire_time)
_INSERT_TASK, _INSERT_LEASE = insert(tasks), insert(leases)


@dataclass(frozen=True)
class StoredTask:
    task: Task
    video_id: str
    clip_id: int


def lease(
    db: Connection,
    picks: Sequence[RankedClip],
    labels: Sequence[str],
    annotator: str,
    seconds: float,
    version: int,
    lag: int,
    strategy: str = "",
    blind: bool = False,
) -> list[str]:
    """Make a task of each clip, which must be free. Returns their ids."""
    if not picks:
        return []
    now = time.time()
    shared = {"labels": labels, "annotator": annotator, "create_time": now, "version": version, "lag": lag}
    shared |= {"strategy": strategy, "blind": blind}
    held = [
        {"clip_id": pick.clip_id, "task_id": f"task-{secrets.token_hex(6)}", "expire_time": now + seconds}
        for pick in picks
    ]
    rows = [
        {"id": hold["task_id"], "expire_time": hold["expire_time"], **pick._asdict(), **shared}
        for pick, hold in zip(picks, held, strict=True)
    ]
    db.execute(_INSERT_TASK, rows)
    db.execute(_END_ANY_LEASE, held)
    db.execute(_INSERT_LEASE, held)
    return [str(hold["task_id"]) for hold in held]


def get(db: Connection, task_id: str) -> StoredTask:
    row = db.execute(_ONE, {"task": task_id}).first()
    if row is None:
        raise NotFound(f"There is no task {task_id!r} in this project. Use an id that `select` returned.")
    today = {label: label_names.current(db, label) for label in row.labels}
    suggestions = tuple(
        Detection(today.get(label, label), start, end, box and Box(*box), score, *path)
        for label, start, end, box, score, *path in row.suggestions
    )
    task = Task(
        id=row.id,
        video=sources.name_of(db, row.video_id),
        start_frame=row.start_frame,
        end_frame=row.end_frame,
        labels=tuple(dict.fromkeys(today.values())),
        suggestions=suggestions,
        reason=row.reason,
        annotator=row.annotator,
        expire_time=datetime.fromtimestamp(row.expire_time, UTC),
        version=row.version,
        lag=row.lag,
        exact=row.exact,
        blind=row.blind,
        strategy=row.strategy,
        region=asked_about(suggestions),
    )
    return StoredTask(task, row.video_id, row.clip_id)


def end_lease(db: Connection, stored: StoredTask) -> bool:
    """Returns whether the task still held its clip. A later task's lease on that clip is left alone."""
    expiry = db.scalar(_END_OWN_LEASE, {"clip_id": stored.clip_id, "task": stored.task.id})
    return expiry is not None and expiry > time.time()


def skip(db: Connection, stored: StoredTask) -> None:
    versions.create_labels(db, stored.task.labels)
    for label in stored.task.labels:
        if not db.scalar(select(exists().where(skips.c.clip_id == stored.clip_id, skips.c.label == label))):
            db.execute(insert(skips).values(clip_id=stored.clip_id, label=label))


def unskip(db: Connection, stored: StoredTask) -> None:
    db.execute(delete(skips).where(skips.c.clip_id == stored.clip_id, skips.c.label.in_(stored.task.labels)))


def renew(db: Connection, stored: StoredTask, seconds: float) -> bool:
    """Hold the task's clip for `seconds` from now, unless another task holds it or it has been answered."""
    now = time.time()
    end_lease(db, stored)
    wanted: ColumnElement[bool]
    if stored.task.blind:
        wanted = ~exists().where(annotations.c.task_id == stored.task.id, ~annotations.c.withdrawn)
    else:
        wanted = or_(*map(is_unlabelled, stored.task.labels))
    if not db.scalar(
        select(clips.c.id).join(videos).where(clips.c.id == stored.clip_id, is_free(now), wanted)
    ):
        return False
    hold = {"clip_id": stored.clip_id, "task_id": stored.task.id, "expire_time": now + seconds}
    db.execute(_END_ANY_LEASE, hold)
    db.execute(_INSERT_LEASE, hold)
    db.execute(update(tasks).where(tasks.c.id == stored.task.id).values(expire_time=now + seconds))
    return True


def held(db: Connection) -> list[HeldClip]:
    """Oldest first."""
    query = (
        select(tasks, *clips.c["video_id", "start_frame", "end_frame"], leases.c.expire_time.label("until"))
        .select_from(leases.join(tasks).join(clips, clips.c.id == leases.c.clip_id))
        .where(leases.c.expire_time > time.time())
        .order_by(tasks.c.create_time, clips.c.id)
    )
    name_of = functools.cache(functools.partial(sources.name_of, db))
    today = functools.cache(functools.partial(label_names.current, db))
    return [
        HeldClip(
            row.id,
            name_of(row.video_id),
            row.start_frame,
            row.end_frame,
            tuple(dict.fromkeys(map(today, row.labels))),
            row.annotator,
            datetime.fromtimestamp(row.create_time, UTC),
            datetime.fromtimestamp(row.until, UTC),
        )
        for row in db.execute(query).all()
    ]


def release(db: Connection, task_ids: Sequence[str]) -> None:
    if task_ids:
        ending = delete(leases).where(leases.c.task_id == bindparam("task"))
        db.execute(ending, [{"task": task} for task in task_ids])


def forget_skips(db: Connection, label: str) -> None:
    db.execute(delete(skips).where(skips.c.label == label))
