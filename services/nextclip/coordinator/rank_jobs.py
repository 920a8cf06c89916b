"""The job that brings a ranking up to date."""

from collections.abc import Callable

from sqlalchemy import Connection

from nextclip.coordinator.catalogue import Catalogues
from nextclip.coordinator.ranker import Ranker
from nextclip.coordinator.service import Abandoned, Term
from nextclip.scoring.compute import Compute, Interruptible
from nextclip.store.db.database import Database
from nextclip.store.tables import rankings, versions


class RankJobHandler:
    """A newer annotation supersedes the ranking under way, but never twice running.

    So under a steady stream of annotations every second ranking finishes, and `Select` never starves.
    """

    def __init__(
        self, database: Database, catalogues: Catalogues, compute: Compute, catch_up: Callable[[], None]
    ) -> None:
        """`catch_up` gives the videos any streams that they lack."""
        self._catch_up = catch_up
        self._database, self._catalogues = database, catalogues
        self._workers = Interruptible(compute)
        self._ranker: Ranker | None = None
        self._superseded: set[int] = set()

    def unfinished(self, db: Connection) -> list[int]:
        return [ranking.id for ranking in rankings.stale(db)]

    def run(self, subject: int, term: Term) -> None:
        self._catch_up()
        started_at = self._last_change(subject)

        def check() -> None:
            term.check()
            if subject not in self._superseded and self._last_change(subject) > started_at:
                self._superseded.add(subject)
                raise Abandoned

        self._workers.check = check
        self._ranker = self._ranker or Ranker(self._database, self._catalogues, self._workers)
        try:
            ranked = self._ranker.rank(subject)
        except Abandoned:
            raise
        except Exception:
            self._ranker = None  # the shards that it had shared may have gone with the workers
            raise
        if ranked:
            with self._database.write(durable=False) as db:
                term.fence(db)
                rankings.publish(db, subject, ranked.version, ranked.complete, ranked.head)
        self._superseded.discard(subject)

    def _last_change(self, ranking_id: int) -> int:
        with self._database.read() as db:
            return versions.last_change(db, rankings.get(db, ranking_id).labels)
