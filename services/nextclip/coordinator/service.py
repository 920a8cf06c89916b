"""The coordinator's loop: hold the project's lock, take jobs, publish rankings."""

import logging
import threading
from collections.abc import Callable
from dataclasses import replace

from filelock import Timeout

from nextclip.coordinator.ranker import Ranker
from nextclip.jobs.queue import Job, JobQueue
from nextclip.jobs.relay import relay
from nextclip.model.errors import Unavailable
from nextclip.store import rankings
from nextclip.store.project_folder import ProjectFolder

_log = logging.getLogger(__name__)
_POLL_SECONDS = 0.05  # how soon another process's job, or its exit, is noticed
_ATTEMPTS = 3
_FIRST_RETRY_SECONDS = 0.2


class Coordinator:
    """Any number may run on one project. One holds the lock and works; the others stand by."""

    def __init__(
        self, folder: ProjectFolder, ranker: Ranker, queue: JobQueue, on_published: Callable[[], None]
    ) -> None:
        self._database = folder.database
        self._lock = folder.lock("coordinator")
        self._ranker = ranker
        self._queue = queue
        self._on_published = on_published
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="nextclip-coordinator", daemon=True)
        self._thread.start()

    def nudge(self) -> None:
        """Look in the outbox now, not at the next poll."""
        if self._lock.is_locked:
            try:
                relay(self._database, self._queue)
            except Unavailable as error:  # the caller's own write is safe, and the next poll tries again
                _log.warning("%s", error)

    def stop(self, abandon_work: Callable[[], None]) -> None:
        self._stopping.set()
        abandon_work()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                with self._lock.acquire(blocking=False):
                    self._coordinate()
            except Timeout:
                self._stopping.wait(_POLL_SECONDS)
            except (Unavailable, OSError) as error:
                _log.warning("The coordinator will try again: %s", error)
                self._stopping.wait(1)

    def _coordinate(self) -> None:
        with self._database.write(durable=False) as db:
            rankings.ask_for_stale(db)  # the jobs that died in an earlier coordinator's queue
        while not self._stopping.is_set():
            relay(self._database, self._queue)
            if job := self._queue.receive(_POLL_SECONDS):
                self._work_on(job)
                self._on_published()

    def _work_on(self, job: Job) -> None:
        try:
            if ranked := self._ranker.rank(job.ranking_id):
                with self._database.write(durable=False) as db:
                    rankings.publish(db, job.ranking_id, ranked.version, ranked.complete, ranked.head)
        except Exception as error:
            if self._stopping.is_set():
                return
            if job.attempt < _ATTEMPTS:
                delay = _FIRST_RETRY_SECONDS * 4 ** (job.attempt - 1)
                self._queue.publish(replace(job, attempt=job.attempt + 1), delay)
                return
            _log.exception("A ranking failed %d times.", _ATTEMPTS)
            with self._database.write(durable=False) as db:
                rankings.give_up(db, job.ranking_id, f"{type(error).__name__}: {error}")
