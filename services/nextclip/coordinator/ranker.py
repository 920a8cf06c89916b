"""Computes one ranking from one consistent view of the project."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sqlalchemy import Connection

from al_core.arrays import Bools, Floats
from al_core.detector.learned import LearnedDetector
from al_core.selection.auto import suggest
from al_core.selection.pool import Pool, Workers
from al_core.selection.round import LabelState, Pick, Round
from al_core.selection.scan import scan_once
from al_core.selection.strategies import load_strategy
from nextclip.coordinator.catalogue import Catalogue, Catalogues
from nextclip.coordinator.detectors import to_detections
from nextclip.coordinator.estimates import estimates_of, worth_asking
from nextclip.indexing.host import Host
from nextclip.indexing.step_streams import load_recipe
from nextclip.scoring.blas import one_blas_thread
from nextclip.store.tables import progress, rankings, versions
from nextclip.store.tables.rankings import RankedClip
from nextclip.values.limits import MOST_TASKS
from nextclip.values.settings import Settings
from nextclip.values.status import Estimate

# Free clips. Each costs a search for every label's suggestions, so more are ranked only on demand.
_FIRST_DEPTH, _LEAST_DEPTH = 32, 8
_ASKING_FOR_ANY = ("find", "random")
_LAST_RESORT = "Every other clip is taken. This one is held out, or has its action marked already."


@dataclass(frozen=True)
class Ranked:
    version: int
    complete: bool
    head: list[RankedClip]
    estimates: Mapping[str, Estimate]


class Ranker:
    def __init__(self, host: Host, catalogues: Catalogues, workers: Workers) -> None:
        self._host, self._database = host, host.database
        self._catalogues = catalogues
        self._workers = workers
        self._pool: tuple[Catalogue, Pool] | None = None
        self._in_demand: set[int] = set()

    @one_blas_thread()
    def rank(self, ranking_id: int) -> Ranked | None:
        """None if the stored ranking is up to date."""
        with self._database.read() as db:
            ranking = rankings.get(db, ranking_id)
            if ranking.has_seen(versions.last_change(db, ranking.labels)):
                return None
            version = versions.state(db).version
            catalogue = self._catalogues.current(db)
            pool = self._pool_of(catalogue)
            leased = np.isin([clip.id for clip in catalogue.clips], progress.leased_clips(db))
            labels = [label_state(db, catalogue, name, self._host.settings) for name in ranking.labels]
            unlabelled = np.any([label.unlabelled for label in labels], axis=0)
            if ranking.strategy not in _ASKING_FOR_ANY:
                labels = [
                    _narrowed(label, worth_asking(db, catalogue, label.name), leased) for label in labels
                ]
            detectors = {name: found for name in ranking.labels if (found := catalogue.detector(db, name))}
            scan_once(
                pool, list(detectors.values())
            )  # one pass for all labels, which all that follows shares
            fresh = estimates_of(db, catalogue, pool, ranking.labels)
            if rankings.is_used_up(db, ranking):
                self._in_demand.add(ranking_id)
        first_depth = max(_FIRST_DEPTH // max(len(labels) // 2, 1), _LEAST_DEPTH)
        depth = (MOST_TASKS if ranking_id in self._in_demand else first_depth) + int(leased.sum())
        picks = []
        if unlabelled.any():
            # The seed follows from the state, so that the same labels always give the same ranking.
            rng = np.random.default_rng([zlib.crc32(ranking.key.encode()), zlib.crc32(unlabelled.tobytes())])
            picks = load_strategy(ranking.strategy)(Round(pool, labels, leased, depth, rng))
        left_out = np.flatnonzero(unlabelled & ~np.any([label.unlabelled for label in labels], axis=0))
        picks += [Pick(int(clip), _LAST_RESORT) for clip in left_out[: max(depth - len(picks), 0)]]
        head = with_suggestions(catalogue, picks, detectors)
        return Ranked(version, len(picks) == unlabelled.sum(), head, fresh)

    def _pool_of(self, catalogue: Catalogue) -> Pool:
        if self._pool is None or self._pool[0] is not catalogue:
            self._pool = (catalogue, catalogue.pool.on(self._workers, self._pool and self._pool[1]))
        return self._pool[1]


def label_state(
    db: Connection, catalogue: Catalogue, name: str, settings: Settings | None = None
) -> LabelState:
    unlabelled = np.isin([clip.id for clip in catalogue.clips], progress.unlabelled_clips(db, name))

    def meaning() -> Floats | None:
        model = load_recipe(catalogue.choice, settings.model if settings else None, "cpu").model
        return model.meaning(name) if model and catalogue.has_appearance() else None

    return LabelState(
        name, catalogue.examples(db, name), unlabelled, meaning, trained=catalogue.detector(db, name)
    )


def _narrowed(label: LabelState, worth: Bools, leased: Bools) -> LabelState:
    wanted = label.unlabelled & worth
    return replace(label, unlabelled=wanted) if (wanted & ~leased).any() else label


def with_suggestions(
    catalogue: Catalogue, picks: Sequence[Pick], detectors: Mapping[str, LearnedDetector]
) -> list[RankedClip]:
    head = []
    for pick in picks:
        clip, features = catalogue.clips[pick.clip], catalogue.pool.clips[pick.clip]
        suggestions = []
        for name, detector in detectors.items() if len(features.steps) else ():
            found = suggest(detector, features)
            suggestions += to_detections(found, name, catalogue.timeline(clip.video_id), clip.start_tick)
        head.append(RankedClip.of(clip.id, suggestions, pick.reason, pick.exact))
    return head
