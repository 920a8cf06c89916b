"""The job that indexes the parts that wait."""

import time

from sqlalchemy import Connection

from nextclip.coordinator.service import Term
from nextclip.indexing.erasure import delete_replaced_files
from nextclip.indexing.host import Host
from nextclip.indexing.indexer import Spell
from nextclip.indexing.repair import forget_damaged
from nextclip.indexing.step_streams import settle_first_model
from nextclip.indexing.words import assign_words
from nextclip.store.tables import backlog, jobs, rankings, stream_records
from nextclip.values.errors import Unavailable
from nextclip.values.streams import DamagedFile

_SETTLED_SECONDS = 10  # a command that ends sooner would only load the model and leave


class IndexJobHandler:
    """Its subject is always 0: the order of the parts changes with every label, so the database keeps it."""

    def __init__(self, host: Host) -> None:
        self._host, self._since = host, time.monotonic()
        self._has_replaced_files = False

    def unfinished(self, db: Connection) -> list[int]:
        return [0] if backlog.next_stage(db, self._is_refining(db)) else []

    def run(self, subject: int, term: Term) -> None:
        host = self._host
        try:
            self._work(term)
        except DamagedFile as damage:
            forget_damaged(host, damage)
        except Unavailable as outage:
            with host.database.write(durable=False) as db:
                stream_records.choose(db, outage=str(outage))
            raise
        with host.database.write(durable=False) as db:
            term.fence(db)
            rankings.ask_for_stale(db)
            if more := self.unfinished(db):
                jobs.ask_for(db, "index", subject)
        host.jobs_added()
        if self._has_replaced_files and not more:
            self._has_replaced_files = False
            delete_replaced_files(host)

    def _work(self, term: Term) -> None:
        settle_first_model(self._host)
        with self._host.database.read() as db:
            refining = self._is_refining(db)
            stage = backlog.next_stage(db, refining)
            has_points = not backlog.waits(db, "points")
        if stage == "points" and has_points:
            assign_words(self._host, term.check, term.fence)
            self._has_replaced_files = True
        elif stage:
            self._has_replaced_files |= Spell(self._host, stage, refining, term.check, term.fence).run()

    def _is_refining(self, db: Connection) -> bool:
        """A server always is. Any other process is while someone labels through it."""
        settled = time.monotonic() > self._since + _SETTLED_SECONDS
        return self._host.is_server or (settled and rankings.any_in_use(db))
