"""Hands out clips from the newest ranking, and takes them back."""

import time
from datetime import UTC, datetime

from sqlalchemy import Connection

from al_core.selection.strategies import STRATEGIES
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import jobs, progress, rankings, tasks, versions
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.store.tables.rankings import Ranking
from nextclip.values.calls import Done
from nextclip.values.errors import (
    InvalidArgument,
    NextclipError,
    NotReady,
    PoolExhausted,
    Unavailable,
    did_you_mean,
)
from nextclip.values.limits import check_name, check_selection
from nextclip.values.requests.selection import (
    Lease,
    ReleaseRequest,
    RenewRequest,
    SelectRequest,
    SkipRequest,
    Tasks,
)

_POLL_SECONDS = 0.025
_GATEWAY_PATIENCE_SECONDS = 120


@SelectRequest.handler
def select(workspace: Workspace, request: SelectRequest) -> Tasks:
    labels, count = check_selection(request.labels, request.count)
    strategy = _known_strategy(request.strategy or "auto")
    annotator = check_name(request.annotator, "annotator")
    once = IdempotencyKey(request.request_id, request)
    wanted = request.min_version
    while True:
        with workspace.database.write(durable=False) as db:
            if earlier := once.earlier_result(db):
                return _tasks(db, earlier)
            newest = versions.last_change(db, labels)
            wanted = newest if wanted is None else min(wanted, newest)
            ranking = rankings.use(db, labels, strategy)
            if ranking.version is not None and ranking.version >= wanted:
                picks = rankings.free_clips(db, ranking, count)
                if len(picks) == count or (picks and ranking.complete and ranking.has_seen(newest)):
                    lag, seconds = max(newest - ranking.version, 0), workspace.settings.lease_seconds
                    ids = tasks.lease(db, picks, labels, annotator, seconds, ranking.version, lag)
                    once.remember(db, ids)
                    return _tasks(db, ids)
                rankings.mark_used_up(db, ranking.id)
            _check_clips_are_left(db, labels)
            rankings.ask_for(db, ranking.id)
        _wait_for(workspace, ranking.id, wanted)


def _known_strategy(strategy: str) -> str:
    if strategy not in STRATEGIES:
        hint = did_you_mean(strategy, STRATEGIES)
        raise InvalidArgument(
            f"There is no strategy {strategy!r}.{hint} The choices are {', '.join(STRATEGIES)}."
        )
    return strategy


def _tasks(db: Connection, ids: list[str]) -> Tasks:
    return Tasks(tuple(tasks.get(db, task_id).task for task_id in ids))


def _check_clips_are_left(db: Connection, labels: list[str]) -> None:
    if any(progress.has_free_clip(db, label) for label in labels):
        return
    if progress.count_clips(db) == 0:
        raise NotReady("The project has no clips yet. Add some videos first.")
    names = " and ".join(map(repr, labels))
    if held := len({clip for label in labels for clip in progress.unlabelled_clips(db, label)}):
        raise PoolExhausted(
            f"Every clip that is left for {names} is leased ({held}). "
            "Release one, or wait for a lease to run out."
        )
    raise PoolExhausted(f"Every clip is labelled or skipped for {names}. Add more videos to go on.")


def _wait_for(workspace: Workspace, ranking_id: int, version: int) -> None:
    workspace.coordinate()
    workspace.jobs_added()
    deadline = time.monotonic() + _GATEWAY_PATIENCE_SECONDS
    while True:
        ranking, cause_of_death = _look(workspace, ranking_id, time.monotonic())
        if ranking.has_seen(version):
            return
        if cause_of_death:
            raise NextclipError(
                f"The clips could not be ranked. No label is lost. The cause: {cause_of_death}"
            )
        if workspace.machinery.part == "gateway" and time.monotonic() > deadline:
            raise Unavailable("No ranking has come yet. Check that a coordinator runs and can reach Ray.")
        workspace.await_job(_POLL_SECONDS)


def _look(workspace: Workspace, ranking_id: int, since: float) -> tuple[Ranking, str | None]:
    """How the ranking stands, at some time after `since`. Callers who wait together share one look."""
    with workspace.looking:
        if workspace.last_looks.get(ranking_id, (0,))[0] < since:
            now = time.monotonic()
            with workspace.database.read() as db:
                seen = rankings.get(db, ranking_id), jobs.cause_of_death(db, "rank", ranking_id)
            workspace.last_looks[ranking_id] = (now, *seen)
        return workspace.last_looks[ranking_id][1:]


@RenewRequest.handler
def renew(workspace: Workspace, request: RenewRequest) -> Lease:
    with workspace.database.write(durable=False) as db:
        if not tasks.renew(db, tasks.get(db, request.task), workspace.settings.lease_seconds):
            raise NotReady(
                "The task's clip has been labelled, or has gone to someone else. An answer is still stored."
            )
        return Lease(datetime.fromtimestamp(time.time() + workspace.settings.lease_seconds, UTC))


@ReleaseRequest.handler
def release(workspace: Workspace, request: ReleaseRequest) -> Done:
    with workspace.database.write(durable=False) as db:
        tasks.end_lease(db, tasks.get(db, request.task))
    return Done()


@SkipRequest.handler
def skip(workspace: Workspace, request: SkipRequest) -> Done:
    with workspace.database.write() as db:
        stored = tasks.get(db, request.task)
        tasks.skip(db, stored)
        tasks.end_lease(db, stored)
    return Done()
