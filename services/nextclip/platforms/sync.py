"""One pass over a link: learn from what has changed on the platform, then top up its waiting tasks.

Each step is committed by itself, and a pass starts from what the platform lists. So one that fails
anywhere loses nothing, and the next makes nothing twice.
"""

import contextlib
import functools
import json
import logging
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection

from nextclip.connectors.platform import Answer, Platform
from nextclip.formats.library import Library
from nextclip.formats.sheets import Sheet
from nextclip.media.previews import write_proxy
from nextclip.operations.dispatch import perform
from nextclip.operations.exchange.imports import library_of
from nextclip.operations.exchange.remote_tasks import delete_erased, platform_of, sync_lock
from nextclip.operations.exchange.sheets import sheet_of
from nextclip.operations.labels.changes import Change
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import imports, label_names, links, tasks, versions
from nextclip.store.tables.links import LinkedTask, StoredLink
from nextclip.values.authors import Author
from nextclip.values.errors import (
    InvalidArgument,
    NextclipError,
    NotReady,
    Unavailable,
    UnreadableVideo,
    did_you_mean,
)
from nextclip.values.limits import LONGEST_NAME, MOST_ACTIONS, check_count, check_label, check_name
from nextclip.values.requests.selection import SelectRequest
from nextclip.values.viewings import Viewing

_log = logging.getLogger(__name__)


def chosen_labels(wanted: list[str], offered: tuple[str, ...]) -> tuple[str, ...]:
    for label in wanted:
        if label not in offered:
            raise InvalidArgument(
                f"The platform's project has no label {label!r}.{did_you_mean(label, offered)}"
            )
    if not offered:
        raise InvalidArgument("The platform's project has no label to look for. Add one there.")
    return tuple(wanted) or offered


def sync_all(workspace: Workspace) -> list[str | None]:
    with workspace.database.read() as db:
        active = links.active(db)
    return [sync(workspace, link) for link in active]


def sync(workspace: Workspace, link: StoredLink) -> str | None:
    """Returns what went wrong, "" if nothing did, or None if another process is syncing the link."""
    lock = workspace.database.lock(sync_lock(link))
    if not lock.try_acquire():
        return None
    with contextlib.ExitStack() as held:
        held.callback(lock.release)
        try:
            with platform_of(workspace, link) as platform:
                _Pass(workspace, link, platform).run()
            problem = ""
        except NextclipError as error:
            problem = str(error)
        except Exception as error:
            _log.exception("The sync with %s failed.", link.url)
            problem = f"The sync failed with {type(error).__name__}. The log has the details."
        workspace.check_open()
        with workspace.database.write(durable=False) as db:
            links.finish(db, link.id, problem)
    return problem


class _Pass:
    def __init__(self, workspace: Workspace, link: StoredLink, platform: Platform) -> None:
        self._workspace, self._link, self._platform = workspace, link, platform
        self._database = workspace.database

    @contextlib.contextmanager
    def _writing(self, durable: bool = True) -> Iterator[Connection]:
        self._workspace.check_open()
        with self._database.write(durable) as db:
            if all(link.id != self._link.id for link in links.active(db)):
                raise Unavailable("The link has ended.")
            yield db

    def run(self) -> None:
        offered = self._platform.labels()
        delete_erased(self._workspace, self._link, self._platform)
        self._learn()
        with self._database.read() as db:
            ours = {name: label_names.current(db, name) for name in offered}
        self._feed(tuple(ours[name] for name in chosen_labels(self._link.labels, offered)), ours)

    @functools.cached_property
    def _library(self) -> Library:
        with self._database.read() as db:
            return library_of(self._workspace, db)

    def _known(self) -> list[LinkedTask]:
        with self._database.read() as db:
            return links.tasks_of(db, self._link.id)

    def _clip(self, task_id: str) -> Sheet:
        with self._database.read() as db:
            return sheet_of(self._workspace, db, task_id)

    def _learn(self) -> None:
        known = self._known()
        by_id = {task.remote_id: task for task in known if task.remote_id is not None}
        unsent = {task.task_id: task for task in known if task.task_id and task.remote_id is None}
        sent = {task.task_id for task in known}
        with self._database.read() as db:
            pool = versions.state(db).pool_version
        listed = {entry.id: entry for entry in self._platform.listed()}
        for entry in listed.values():
            if entry.untouched and entry.id not in by_id and entry.task not in sent:
                continue  # a team may have thousands of its own
            if entry.unfinished and entry.task in unsent:
                continue
            task = by_id.get(entry.id) or replace(
                unsent.pop(entry.task, LinkedTask(task_id=entry.task if entry.task in sent else None)),
                remote_id=entry.id,
            )
            # One that could not be read may be of a video that has been added since.
            if task.stamp != entry.stamp + f" {pool}" * bool(task.problem):
                self._read(task, entry.stamp, pool)
        for task in by_id.values():
            if (
                task.remote_id not in listed and task.state == "waiting"
            ):  # pages shift, so it is asked for by name
                self._read(task, "", pool)

    def _read(self, task: LinkedTask, stamp: str, pool: int) -> None:
        assert task.remote_id is not None
        try:
            answer = self._platform.answer(
                task.remote_id, self._clip(task.task_id) if task.task_id else None, lambda: self._library
            )
            with self._writing() as db:
                answers = (
                    task.answers if answer.actions is None else _store(db, task, answer, self._link.platform)
                )
                if task.task_id and answer.state != "waiting":
                    stored = tasks.get(db, task.task_id)
                    tasks.end_lease(db, stored)
                    if answer.state == "skipped":
                        tasks.skip(db, stored)
                if task.task_id and task.state == "skipped" and answer.state == "waiting":
                    tasks.unskip(db, tasks.get(db, task.task_id))
                links.put(
                    db,
                    self._link.id,
                    replace(task, stamp=stamp, state=answer.state, answers=answers, problem=""),
                )
            self._workspace.jobs_added()
        except Unavailable:
            raise
        except NextclipError as error:  # one bad task never stops the others
            problem = f"Task {task.remote_id} was not read: {error}"
            _log.warning("%s", problem)
            with self._writing() as db:
                links.put(db, self._link.id, replace(task, stamp=f"{stamp} {pool}", problem=problem))

    def _feed(self, labels: tuple[str, ...], ours: dict[str, str]) -> None:
        """`ours` has the project's name for each of the platform's labels, which may have been renamed."""
        waiting = [task for task in self._known() if task.task_id and task.state == "waiting"]
        with self._writing(durable=False) as db:
            links.hold(db, [task.task_id for task in waiting if task.task_id])
        if (count := self._link.ahead - sum(not task.problem for task in waiting)) > 0:
            with contextlib.suppress(NotReady):  # no clip is left, or none is there yet
                chosen = perform(
                    self._workspace, SelectRequest(labels, count, annotator=self._link.platform)
                ).tasks
                with self._writing() as db:
                    links.hold(db, [task.id for task in chosen])
                    for new in (LinkedTask(task_id=task.id) for task in chosen):
                        waiting.append(replace(new, id=links.put(db, self._link.id, new)))
        for task in waiting:
            if task.task_id and task.remote_id is None:
                self._send(task, task.task_id, ours)

    def _send(self, task: LinkedTask, task_id: str, ours: dict[str, str]) -> None:
        clip, theirs = self._clip(task_id), {our: their for their, our in ours.items()}
        clip.detections = [replace(d, label=theirs[d.label]) for d in clip.detections if d.label in theirs]
        with tempfile.TemporaryDirectory() as scratch:
            cut = Path(scratch, f"{task_id}.mp4")
            try:
                write_proxy(
                    self._workspace.folder.video_file(clip.video.row.id),
                    clip.video.timeline,
                    clip.start,
                    clip.end,
                    cut,
                )
            except (NotReady, UnreadableVideo) as error:  # it is tried again, while others go ahead of it
                task = replace(task, problem=f"{clip.video.name} cannot be sent: {error}")
            else:
                task = replace(task, remote_id=self._platform.send(task_id, clip, cut), problem="")
        with self._writing() as db:
            links.put(db, self._link.id, task)


def _store(db: Connection, task: LinkedTask, answer: Answer, platform: str) -> dict[str, list[int]]:
    """Replaces the task's earlier answer, for the labels where it differs. Returns what now stands.

    A platform shows none of the project's answers, so one that differs from them makes a conflict.
    """
    change, standing = Change(db), {}
    person = check_name(answer.annotator[:LONGEST_NAME], "annotator")
    author = Author(person, based_on=0, task=task.task_id or "", source=platform)
    for name, actions in (answer.actions or {}).items():
        assert answer.video is not None
        label, viewing = check_label(name), Viewing(*answer.watched, tuple(actions))
        check_count(len(actions), MOST_ACTIONS, "actions in one annotation")
        mark = imports.fingerprint(json.dumps([(a.start_frame, a.end_frame, a.box) for a in actions]))
        if label in task.answers and task.answers[label][0] == mark:
            standing[label] = task.answers[label]
        else:
            standing[label] = [mark, change.answer(answer.video.row.id, label, viewing, author)]
    change.withdraw([older[1] for label, older in task.answers.items() if standing.get(label) != older])
    change.finish(rank=False)
    return standing
