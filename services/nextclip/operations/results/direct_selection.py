"""Hands out clips that come from no stored ranking: an audit's draws, and the best clips of one folder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sqlalchemy import Connection

from al_core.selection.round import Round
from al_core.selection.strategies import AUDIT, load_strategy
from nextclip.coordinator.ranker import label_state, with_suggestions
from nextclip.coordinator.results import audit_rounds
from nextclip.coordinator.results.layout import layout_of
from nextclip.coordinator.results.tally import Tally
from nextclip.operations.labels.label_names import asked_labels
from nextclip.operations.results.folders import videos_under
from nextclip.runtime.workspace import Workspace
from nextclip.scoring.blas import one_blas_thread
from nextclip.store import presence
from nextclip.store.tables import audits, progress, tasks, versions
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.store.tables.rankings import RankedClip
from nextclip.values.errors import NotReady, PoolExhausted
from nextclip.values.limits import check_name, check_selection
from nextclip.values.requests.selection import SelectRequest, Tasks
from nextclip.values.requests.similar import SelectSimilarRequest


@dataclass(frozen=True)
class Order:
    """A checked request for tasks."""

    labels: list[str]
    count: int
    annotator: str
    once: IdempotencyKey

    @staticmethod
    def of(workspace: Workspace, request: SelectRequest | SelectSimilarRequest) -> "Order":
        names, count = check_selection(request.labels, request.count)
        annotator = check_name(request.annotator, "annotator")
        with workspace.database.read() as db:
            return Order(
                asked_labels(db, names), count, annotator, IdempotencyKey(request.request_id, request)
            )

    def free_clips(self, db: Connection) -> set[int]:
        unlabelled = {clip for label in self.labels for clip in progress.unlabelled_clips(db, label)}
        return unlabelled.difference(progress.leased_clips(db))

    def lease(self, workspace: Workspace, best: Sequence[RankedClip], version: int, strategy: str) -> Tasks:
        """The first of these that are still free; none if others have taken them all meanwhile."""
        with workspace.database.write(durable=False) as db:
            if not (ids := self.once.earlier_result(db)):
                versions.create_labels(db, self.labels)
                presence.recheck(workspace.folder, db, [clip.clip_id for clip in best])
                free = self.free_clips(db)
                chosen = [clip for clip in best if clip.clip_id in free][: self.count]
                seconds = workspace.settings.lease_seconds
                if ids := tasks.lease(db, chosen, self.labels, self.annotator, seconds, version, 0, strategy):
                    self.once.remember(db, ids)
            return Tasks(tuple(tasks.get(db, task_id).task for task_id in ids))


@one_blas_thread()
def select_directly(workspace: Workspace, request: SelectRequest) -> Tasks:
    order, strategy = Order.of(workspace, request), request.strategy or "auto"
    while True:
        if strategy == AUDIT:
            best, version = _audit(workspace, order, request.folder)
        else:
            best, version = _ranked(workspace, order, request.folder, strategy)
        # A search of one folder says nothing about what is left in the others.
        named = "find in a folder" if strategy == "find" else strategy
        if (leased := order.lease(workspace, best, version, named)).tasks:
            return leased
        if not best:
            with workspace.database.read() as db:
                if not progress.count_clips(db):
                    raise NotReady("The project has no clips yet. Add some videos first.")
            where = f" under {request.folder!r}" * bool(request.folder)
            raise PoolExhausted(f"Every clip{where} is labelled, skipped or leased.")
        workspace.check_wanted()


def _audit(workspace: Workspace, order: Order, folder: str) -> tuple[list[RankedClip], int]:
    """Draws stay first in line until they are answered or skipped, so giving one back changes nothing."""
    while True:
        with workspace.database.read() as db:
            catalogue, free = workspace.catalogues.current(db), order.free_clips(db)
            tallies = [Tally(db, catalogue, label) for label in order.labels]
            layout = layout_of(catalogue)
            allowed = np.isin(layout.ids, list(free)) & layout.of_videos(
                videos_under(db, folder, layout.videos)
            )
        waiting = {place: why for place, why in audit_rounds.waiting(tallies).items() if allowed[place]}
        allowed[list(waiting)] = False
        if len(waiting) >= order.count or not allowed.any():
            best = [RankedClip.of(layout.clips[place].id, (), why, True) for place, why in waiting.items()]
            return best, tallies[0].version
        rounds = audit_rounds.next_rounds(tallies, allowed, order.count - len(waiting))
        with workspace.database.write() as db:
            if all(audits.count(db, tally.label) == len(tally.rounds) for tally in tallies):
                versions.create_labels(db, order.labels)
                for label, round_ in zip(order.labels, rounds, strict=True):
                    audits.add(db, label, round_)


def _ranked(workspace: Workspace, order: Order, folder: str, strategy: str) -> tuple[list[RankedClip], int]:
    with workspace.database.read() as db:
        catalogue, version = workspace.catalogues.current(db), versions.state(db).version
        layout, free = layout_of(catalogue), order.free_clips(db)
        inside = np.isin(layout.ids, list(free)) & layout.of_videos(videos_under(db, folder, layout.videos))
        states = [label_state(db, catalogue, label, workspace.settings) for label in order.labels]
        leased = np.isin([clip.id for clip in catalogue.clips], progress.leased_clips(db))
        detectors = {label: found for label in order.labels if (found := catalogue.detector(db, label))}
    if not inside.any():
        return [], version
    states = [
        replace(state, unlabelled=state.unlabelled & layout.as_in_catalogue(inside)) for state in states
    ]
    picks = load_strategy(strategy)(
        Round(catalogue.pool, states, leased, order.count, np.random.default_rng(version))
    )
    return with_suggestions(catalogue, picks, detectors), version
