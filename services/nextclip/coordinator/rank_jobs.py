"""The job that brings a ranking up to date."""

import contextlib
import functools

from sqlalchemy import Connection
from sqlalchemy.exc import NoResultFound

from nextclip.coordinator.catalogue import Catalogues
from nextclip.coordinator.estimates import store_estimates
from nextclip.coordinator.ranker import Ranked, Ranker
from nextclip.coordinator.service import Abandoned, Term
from nextclip.indexing.host import Host
from nextclip.indexing.repair import repair_and_retry
from nextclip.indexing.waiting import await_rebuilt
from nextclip.indexing.words import ask_for_words
from nextclip.scoring.compute import Compute, Interruptible
from nextclip.store.tables import rankings, versions
from nextclip.values.streams import DamagedFile


class RankJobHandler:
    """A newer annotation supersedes the ranking under way, but never twice running.

    So under a steady stream of annotations every second ranking finishes, and `Select` never starves.
    """

    def __init__(self, host: Host, catalogues: Catalogues, compute: Compute) -> None:
        self._host, self._database, self._catalogues = host, host.database, catalogues
        self._workers = Interruptible(compute)
        self._ranker: Ranker | None = None
        self._superseded: set[int] = set()

    def unfinished(self, db: Connection) -> list[int]:
        return [ranking.id for ranking in rankings.stale(db)]

    def run(self, subject: int, term: Term) -> None:
        with contextlib.suppress(NoResultFound):  # the ranking went with an erased video
            self._run(subject, term)

    def _run(self, subject: int, term: Term) -> None:
        if self._lacks_words(subject):
            return  # the indexer asks again
        started_at = self._last_answer(subject)

        def check() -> None:
            term.check()
            if subject not in self._superseded and self._last_answer(subject) > started_at:
                self._superseded.add(subject)
                raise Abandoned

        self._workers.check = check
        self._ranker = self._ranker or Ranker(self._host, self._catalogues, self._workers)
        try:
            ranked = self._rank(self._ranker, subject)
        except Abandoned:
            raise
        except Exception:
            self._ranker = None  # the shards that it had shared may have gone with the workers
            raise
        if ranked:
            with self._database.write(durable=False) as db:
                term.fence(db)
                rankings.publish(db, subject, ranked.version, ranked.complete, ranked.head)
                store_estimates(db, ranked.version, ranked.estimates)
        self._superseded.discard(subject)

    def _rank(self, ranker: Ranker, ranking_id: int) -> Ranked | None:
        await_rebuilt(self._host)
        try:
            return ranker.rank(ranking_id)
        except DamagedFile as damage:
            return repair_and_retry(self._host, damage, functools.partial(ranker.rank, ranking_id))

    def _lacks_words(self, ranking_id: int) -> bool:
        with self._database.read() as db:
            if rankings.get(db, ranking_id).strategy != "lookahead":
                return False
        with self._database.write(durable=False) as db:
            lacks = ask_for_words(db)
        self._host.jobs_added()
        return lacks

    def _last_answer(self, ranking_id: int) -> int:
        with self._database.read() as db:
            return versions.last_answer(db, rankings.get(db, ranking_id).labels)
