"""What an annotator who works through a queue needs besides `select`: to keep a clip, and to go back."""

import time
from collections.abc import Sequence

from nextclip.operations.dispatch import perform
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import clip_lists, rankings, tasks, versions
from nextclip.store.tables.clip_lists import PoolClip
from nextclip.values.errors import NotReady
from nextclip.values.requests.answers import AnnotateRequest
from nextclip.values.requests.selection import RenewRequest
from nextclip.values.requests.withdrawals import WithdrawRequest

_PATIENCE_SECONDS = 20
_POLL_SECONDS = 0.1


def renew(workspace: Workspace, task: str) -> bool:
    """Whether the task holds its clip, now for a whole lease."""
    try:
        perform(workspace, RenewRequest(task))
    except NotReady:
        return False
    return True


def undo_skip(workspace: Workspace, task: str) -> None:
    with workspace.database.write() as db:
        stored = tasks.get(db, task)
        tasks.unskip(db, stored)
        tasks.renew(db, stored, workspace.settings.lease_seconds)
        versions.labels_changed(db, stored.task.labels)  # a ranking made meanwhile lacks the clip
        rankings.ask_for_stale(db, stored.task.labels)
    workspace.jobs_added()


def undo_answer(workspace: Workspace, answer: AnnotateRequest) -> None:
    """Withdraw what this request stored, and take its clip again. Safe to repeat.

    Sending the request again tells its annotations' ids, which a caller who lost the receipt never saw.
    """
    for annotation in perform(workspace, answer).annotations:
        if not annotation.withdrawn:
            perform(workspace, WithdrawRequest(annotation.id))
    if answer.task:
        renew(workspace, answer.task)


def await_ranking(workspace: Workspace, labels: Sequence[str], version: int) -> PoolClip | None:
    """The best free clip, once the ranking has learned from `version`. None if that takes too long."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with workspace.database.read() as db:
            if (ranking := rankings.find(db, labels, "auto")) is None:
                return None
            if ranking.has_seen(version):
                best = [pick.clip_id for pick in rankings.free_clips(db, ranking, 1)]
                return next(iter(clip_lists.with_ids(db, best)), None)
        workspace.await_job(_POLL_SECONDS)
    return None
