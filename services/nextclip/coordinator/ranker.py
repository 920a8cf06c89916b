"""Computes one ranking from one consistent view of the project."""

import zlib
from dataclasses import dataclass

import numpy as np

from al_core.selection.pool import Pool, Workers
from al_core.selection.round import LabelState, Round
from al_core.selection.strategies import load_strategy
from nextclip.coordinator.catalogue import Catalogue, Catalogues
from nextclip.coordinator.detectors import to_detections, train_detector
from nextclip.model.limits import MOST_TASKS
from nextclip.store import progress, rankings, versions
from nextclip.store.database import Database
from nextclip.store.rankings import RankedClip

_SUGGESTIONS = 3  # for each label


@dataclass(frozen=True)
class Ranked:
    version: int
    complete: bool
    head: list[RankedClip]


class Ranker:
    def __init__(self, database: Database, catalogues: Catalogues, workers: Workers) -> None:
        self._database = database
        self._catalogues = catalogues
        self._workers = workers
        self._pool: tuple[Catalogue, Pool] | None = None

    def rank(self, ranking_id: int) -> Ranked | None:
        """None if the stored ranking is up to date."""
        with self._database.read() as db:
            ranking = rankings.get(db, ranking_id)
            if ranking.has_seen(versions.last_change(db, ranking.labels)):
                return None
            version = versions.state(db).version
            catalogue = self._catalogues.current(db)
            clip_ids = np.array([clip.id for clip in catalogue.clips], np.int64)
            leased = np.isin(clip_ids, progress.leased_clips(db))
            labels = [
                LabelState(
                    name, catalogue.examples(db, name), np.isin(clip_ids, progress.unlabelled_clips(db, name))
                )
                for name in ranking.labels
            ]
        unlabelled = np.any([label.unlabelled for label in labels], axis=0)
        if not unlabelled.any():
            return Ranked(version, complete=True, head=[])
        # The seed follows from the state, so that the same labels always give the same ranking.
        rng = np.random.default_rng([zlib.crc32(ranking.key.encode()), zlib.crc32(unlabelled.tobytes())])
        pool = self._pool_of(catalogue)
        picks = load_strategy(ranking.strategy)(
            Round(pool, labels, leased, MOST_TASKS + int(leased.sum()), rng)
        )

        detectors = {label.name: train_detector(label.examples) for label in labels if label.has_positive}
        head = []
        for pick in picks:
            clip = catalogue.clips[pick.clip]
            suggestions = [
                suggestion
                for name, detector in detectors.items()
                for suggestion in to_detections(
                    detector.detect(pool.clips[pick.clip])[:_SUGGESTIONS],
                    name,
                    catalogue.timeline(clip.video_id),
                    clip.start_tick,
                )
            ]
            head.append(RankedClip.of(clip.id, suggestions, pick.reason))
        return Ranked(version, complete=len(picks) == unlabelled.sum(), head=head)

    def _pool_of(self, catalogue: Catalogue) -> Pool:
        if self._pool is None or self._pool[0] is not catalogue:
            self._pool = (catalogue, Pool(catalogue.clip_features(), self._workers))
        return self._pool[1]
