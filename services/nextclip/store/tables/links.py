"""Links to labelling platforms, and what is known of each of their tasks."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from nextclip.store.db.schema.exchange import erased_tasks, linked_tasks, links
from nextclip.store.db.schema.index import clips
from nextclip.store.db.schema.labels import annotations, leases, tasks, watched
from nextclip.values.links import Link
from nextclip.values.requests.platform_links import CreateLinkRequest
from nextclip.values.tasks import BATCH

_HOLD_SECONDS = 7 * 86400

State = Literal["waiting", "answered", "skipped", "gone"]


@dataclass(frozen=True)
class StoredLink:
    id: int
    platform: str
    url: str
    remote_project: int
    token: str = field(repr=False)
    """As `store.link_tokens` sealed it; empty once the link has ended."""
    secret: str = field(repr=False)
    labels: list[str]
    ahead: int
    callback: str
    assignees: list[str]


@dataclass(frozen=True)
class LinkedTask:
    id: int | None = None
    task_id: str | None = None
    remote_id: int | None = None
    stamp: str = ""
    state: State = "waiting"
    answers: dict[str, list[Any]] = field(default_factory=dict)
    problem: str = ""


class ErasedTask(NamedTuple):
    id: int
    remote_id: int | None
    task_id: str | None


def save(db: Connection, request: CreateLinkRequest, sealed_token: str) -> int:
    """Linking a project again changes its link, and keeps what is known of its tasks."""
    which = {"platform": request.platform, "url": request.url, "remote_project": request.remote_project}
    values = {
        "token": sealed_token,
        "labels": list(request.labels),
        "ahead": request.ahead,
        "callback": request.callback,
        "assignees": list(request.assignees),
        "active": True,
        "problem": "",
        "sync_time": None,
    }
    link_id = db.scalar(update(links).filter_by(**which).values(values).returning(links.c.id))
    new = {**which, **values, "secret": secrets.token_urlsafe(24)}
    return int(link_id or db.execute(insert(links).returning(links.c.id), new).scalar_one())


def _stored(db: Connection, which: ColumnElement[bool]) -> list[StoredLink]:
    columns = links.c[tuple(StoredLink.__dataclass_fields__)]
    return [StoredLink(*row) for row in db.execute(select(*columns).where(which).order_by(links.c.id))]


def active(db: Connection) -> list[StoredLink]:
    return _stored(db, links.c.active)


def replace_token(db: Connection, link_id: int, old: str, new: str) -> None:
    db.execute(update(links).filter_by(id=link_id, token=old).values(token=new))


def described(db: Connection) -> list[Link]:
    found = []
    for row in db.execute(select(links).where(links.c.active).order_by(links.c.id)).all():
        own = linked_tasks.c.link_id == row.id
        sent = select(linked_tasks.c.state, func.count()).where(own, linked_tasks.c.remote_id.is_not(None))
        counts = dict(db.execute(sent.group_by(linked_tasks.c.state)).all())
        of_task = db.scalar(select(linked_tasks.c.problem).where(own, linked_tasks.c.problem != "").limit(1))
        found.append(
            Link(
                row.id, row.platform, row.url, row.remote_project, tuple(row.labels), row.ahead,
                counts.get("waiting", 0), counts.get("answered", 0), counts.get("skipped", 0),
                sync_time=row.sync_time and datetime.fromtimestamp(row.sync_time, UTC),
                problem=row.problem or of_task or "",
            )
        )  # fmt: skip
    return found


def deactivate(db: Connection, link_id: int) -> bool:
    """Forgets its token and frees its clips. Returns whether there is such a link."""
    own = select(linked_tasks.c.task_id).where(linked_tasks.c.link_id == link_id)
    db.execute(delete(leases).where(leases.c.task_id.in_(own)))
    return db.execute(update(links).where(links.c.id == link_id).values(active=False, token="")).rowcount > 0


def deactivate_all(db: Connection) -> None:
    for link in active(db):
        deactivate(db, link.id)


def forget_video(db: Connection, video_id: str) -> None:
    """Notes which tasks the platforms must delete. Call it before the video's own rows go."""
    sent = set(db.scalars(select(tasks.c.id).join(clips).where(clips.c.video_id == video_id)))
    answers = set(db.scalars(select(annotations.c.id).where(annotations.c.video_id == video_id)))
    for row in db.execute(select(linked_tasks)).all():
        if row.task_id in sent or any(answer[1] in answers for answer in row.answers.values()):
            db.execute(
                insert(erased_tasks).values(link_id=row.link_id, remote_id=row.remote_id, task_id=row.task_id)
            )
            db.execute(delete(linked_tasks).where(linked_tasks.c.id == row.id))


def with_erased_tasks(db: Connection) -> list[StoredLink]:
    return _stored(db, links.c.id.in_(select(erased_tasks.c.link_id)))


def erased_tasks_of(db: Connection, link_id: int) -> list[ErasedTask]:
    rows = db.execute(select(*erased_tasks.c[ErasedTask._fields]).filter_by(link_id=link_id))
    return [ErasedTask(*row) for row in rows]


def forget_erased_task(db: Connection, erased_id: int) -> None:
    db.execute(delete(erased_tasks).where(erased_tasks.c.id == erased_id))


def finish(db: Connection, link_id: int, problem: str) -> None:
    synced = {} if problem else {"sync_time": time.time()}
    db.execute(update(links).where(links.c.id == link_id).values(problem=problem, **synced))


def tasks_of(db: Connection, link_id: int) -> list[LinkedTask]:
    columns = linked_tasks.c[tuple(LinkedTask.__dataclass_fields__)]
    rows = db.execute(select(*columns).where(linked_tasks.c.link_id == link_id).order_by(linked_tasks.c.id))
    return [LinkedTask(*row) for row in rows]


def put(db: Connection, link_id: int, task: LinkedTask) -> int:
    values = {name: value for name, value in asdict(task).items() if name != "id"}
    if task.id is None:
        return int(
            db.execute(
                insert(linked_tasks).returning(linked_tasks.c.id), {**values, "link_id": link_id}
            ).scalar_one()
        )
    db.execute(update(linked_tasks).where(linked_tasks.c.id == task.id).values(values))
    return task.id


def hold(db: Connection, task_ids: Sequence[str]) -> None:
    """Clips that wait on a platform stay leased for a week from now, unless someone else has them."""
    now, own = time.time(), tasks.c.id.in_(task_ids)
    clips_wanted = select(tasks.c.clip_id).where(own)
    ours = leases.c.task_id.in_(task_ids) | (leases.c.expire_time < now)
    db.execute(delete(leases).where(leases.c.clip_id.in_(clips_wanted), ours))
    db.execute(update(tasks).where(own).values(expire_time=now + _HOLD_SECONDS))
    free = select(tasks.c.clip_id, func.max(tasks.c.id), func.max(tasks.c.expire_time)).where(
        own, ~exists().where(leases.c.clip_id == tasks.c.clip_id)
    )
    db.execute(
        insert(leases).from_select(["clip_id", "task_id", "expire_time"], free.group_by(tasks.c.clip_id))
    )


def free_answered_batches(db: Connection, labels: Sequence[str]) -> None:
    """An exported clip is no longer held once a file has brought its answer."""
    answered = exists().where(
        watched.c.label.in_(labels),
        watched.c.video_id == clips.c.video_id,
        watched.c.start_frame <= clips.c.start_frame,
        watched.c.end_frame >= clips.c.end_frame,
    )
    held = select(tasks.c.id).join(clips).where(tasks.c.annotator == BATCH, answered)
    db.execute(delete(leases).where(leases.c.task_id.in_(held)))
