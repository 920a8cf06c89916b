"""Carries jobs from a project's outbox to the queue."""

import logging
import threading
from collections.abc import Callable

from nextclip.jobs.queue import JobQueue
from nextclip.store.db.database import Database
from nextclip.store.tables import jobs
from nextclip.values.errors import Unavailable
from nextclip.values.jobs import Job

_log = logging.getLogger(__name__)


class Relay:
    """Runs beside the callers, so that a slow or absent queue never delays a write.

    Jobs leave the outbox only once the queue has them, so a crash may repeat one but never loses one.
    """

    def __init__(
        self,
        project: str,
        database: Database,
        queue: JobQueue,
        poll_seconds: float,
        heard: Callable[[], bool],
    ) -> None:
        """Another process's jobs are noticed within `poll_seconds`. They stay unless the queue is `heard`."""
        self._project, self._database, self._queue = project, database, queue
        self._poll_seconds, self._heard = poll_seconds, heard
        self._nudged, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="nextclip-relay", daemon=True)
        self._thread.start()

    def nudge(self) -> None:
        self._nudged.set()

    def stop(self) -> None:
        self._stopping.set()
        self._nudged.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._nudged.clear()
            try:
                if self._heard():
                    self._carry()
            except Unavailable as error:
                _log.warning("Jobs wait in the outbox: %s", error)
                self._stopping.wait(1)
            self._nudged.wait(self._poll_seconds)

    def _carry(self) -> None:
        with self._database.read() as db:
            waiting = jobs.outbox_rows(db)
        for kind, subject in dict.fromkeys(waiting.values()):
            self._queue.publish(Job(self._project, kind, subject))
        if waiting:
            with self._database.write(durable=False) as db:
                jobs.clear_outbox(db, list(waiting))
