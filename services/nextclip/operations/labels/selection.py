"""Hands out clips from the newest ranking."""

import time

from sqlalchemy import Connection

from al_core.selection.strategies import AUDIT, CHOICES
from nextclip.indexing.waiting import await_words
from nextclip.operations.labels.label_names import asked_labels
from nextclip.runtime.workspace import Workspace
from nextclip.store import presence
from nextclip.store.tables import (
    clip_lists,
    jobs,
    progress,
    rankings,
    second_opinions,
    sources,
    tasks,
    versions,
)
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.store.tables.rankings import RankedClip, Ranking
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
    AwaitRankingRequest,
    NextClip,
    SelectRequest,
    Tasks,
)

_POLL_SECONDS = 0.025
_PATIENCE_SECONDS = 120
_PREVIEW_PATIENCE_SECONDS = 20


@SelectRequest.handler
def select(workspace: Workspace, request: SelectRequest) -> Tasks:
    names, count = check_selection(request.labels, request.count)
    strategy = _known_strategy(request.strategy or "auto")
    if strategy == "lookahead":
        await_words(workspace)
    if strategy == AUDIT or request.folder:
        from nextclip.operations.results.direct_selection import select_directly  # it brings Numba

        return select_directly(workspace, request)
    annotator = check_name(request.annotator, "annotator")
    once = IdempotencyKey(request.request_id, request)
    wanted = request.min_version
    while True:
        with workspace.database.write(durable=False) as db:
            if earlier := once.earlier_result(db):
                return _tasks(db, earlier)
            labels = asked_labels(db, names)
            seconds, newest = workspace.settings.lease_seconds, versions.last_change(db, labels)
            wanted = newest if wanted is None else min(wanted, newest)
            ranking = rankings.use(db, labels, strategy)
            blind = second_opinions.due(db, labels, annotator, count) if strategy != "find" else []
            picks = _from_ranking(db, ranking, count - len(blind), blind, wanted, newest)
            if presence.recheck(workspace.folder, db, [clip.clip_id for clip in (*blind, *(picks or ()))]):
                wanted = None  # the ranking has to learn which videos can be shown
                continue
            if picks is not None and (picks or blind):
                seen = newest if ranking.version is None else ranking.version
                terms = labels, annotator, seconds, seen, max(newest - seen, 0), strategy
                ids = tasks.lease(db, blind, *terms, blind=True) + tasks.lease(db, picks, *terms)
                once.remember(db, ids)
                return _tasks(db, ids)
            _check_clips_are_left(db, labels)
            rankings.ask_for(db, ranking.id)
        _wait_for(workspace, ranking.id, wanted)


def _from_ranking(
    db: Connection, ranking: Ranking, count: int, taken: list[RankedClip], wanted: int, newest: int
) -> list[RankedClip] | None:
    """`count` clips, or all that are left. None if a newer ranking has to be waited for."""
    if count == 0:
        return []
    if ranking.has_seen(wanted):
        taken_ids = {clip.clip_id for clip in taken}
        free = rankings.free_clips(db, ranking, count + len(taken))
        picks = [pick for pick in free if pick.clip_id not in taken_ids][:count]
        if len(picks) == count or ((picks or taken) and ranking.complete and ranking.has_seen(newest)):
            return picks
        rankings.mark_used_up(db, ranking.id)
    return [] if taken and not _has_free_clip(db, ranking.labels) else None


def _has_free_clip(db: Connection, labels: list[str]) -> bool:
    return any(progress.has_free_clip(db, label) for label in labels)


def _known_strategy(strategy: str) -> str:
    if strategy not in CHOICES:
        hint = did_you_mean(strategy, CHOICES)
        raise InvalidArgument(
            f"There is no strategy {strategy!r}.{hint} The choices are {', '.join(CHOICES)}."
        )
    return strategy


def _tasks(db: Connection, ids: list[str]) -> Tasks:
    return Tasks(tuple(tasks.get(db, task_id).task for task_id in ids))


def _check_clips_are_left(db: Connection, labels: list[str]) -> None:
    if _has_free_clip(db, labels):
        return
    if progress.count_clips(db) == 0:
        raise NotReady("The project has no clips yet. Add some videos first.")
    names = " and ".join(map(repr, labels))
    if held := len({clip for label in labels for clip in progress.unlabelled_clips(db, label)}):
        raise PoolExhausted(
            f"Every clip that is left for {names} is leased ({held}). "
            "Release one, or wait for a lease to run out."
        )
    advice = presence.note(db) or " Add more videos to go on."
    raise PoolExhausted(f"Every clip is labelled or skipped for {names}.{advice}")


def _wait_for(workspace: Workspace, ranking_id: int, version: int) -> None:
    workspace.coordinate()
    workspace.jobs_added()
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        ranking, cause_of_death = _look(workspace, ranking_id, time.monotonic())
        if ranking.has_seen(version):
            return
        if cause_of_death:
            raise NextclipError(
                f"The clips could not be ranked. No label is lost. The cause: {cause_of_death}"
            )
        if not workspace.is_leading and time.monotonic() > deadline:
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


@AwaitRankingRequest.handler
def await_ranking(workspace: Workspace, request: AwaitRankingRequest) -> NextClip:
    deadline, (names, _) = time.monotonic() + _PREVIEW_PATIENCE_SECONDS, check_selection(request.labels, 1)
    while time.monotonic() < deadline:
        with workspace.database.read() as db:
            labels = asked_labels(db, names)
            if (ranking := rankings.find(db, labels, request.strategy or "auto")) is None:
                break
            if ranking.has_seen(min(request.version, versions.last_change(db, labels))):
                best = [pick.clip_id for pick in rankings.free_clips(db, ranking, 1)]
                for clip in clip_lists.with_ids(db, best):
                    return NextClip(sources.name_of(db, clip.video_id), clip.start_frame, clip.end_frame)
                break
        workspace.await_job(4 * _POLL_SECONDS)
    return NextClip()
