"""The coordinator's loop: hold the project's lock, take jobs, and try again those that fail."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from sqlalchemy import Connection

from nextclip.jobs.queue import JobQueue
from nextclip.store.db.database import Database, Lock
from nextclip.store.tables import expiry, jobs, versions
from nextclip.values import metrics
from nextclip.values.errors import NextclipError, Unavailable
from nextclip.values.jobs import Job, JobKind

_log = logging.getLogger(__name__)
_FIRST_RETRY_SECONDS = 0.2
_OUTAGE_SECONDS = 1  # between tries while a server that the job needs is away
_EXPIRY_SECONDS = 6 * 3600
_RECONCILE_SECONDS = 5  # how soon a job that the queue has lost is asked for again


class Abandoned(Exception):
    """The work is no longer wanted, through no fault of its own."""


@dataclass(frozen=True)
class Term:
    """One spell of holding the lock. Each has a higher epoch than the last."""

    epoch: int
    lock: Lock
    stopping: threading.Event
    replaced: threading.Event = field(default_factory=threading.Event)

    def is_over(self) -> bool:
        return self.stopping.is_set() or self.replaced.is_set() or not self.lock.is_held()

    def check(self) -> None:
        if self.is_over():
            raise Abandoned

    def fence(self, db: Connection) -> None:
        """Call it in each write: a coordinator that was frozen does not know yet that it was replaced."""
        if versions.epoch(db) != self.epoch:
            self.replaced.set()
            raise Abandoned


class JobHandler(Protocol):
    """One kind of job. Each kind has a thread, so that indexing never holds up a ranking."""

    def unfinished(self, db: Connection) -> list[int]:
        """The subjects that need work, by the database alone."""

    def run(self, subject: int, term: Term) -> None: ...


class Coordinator:
    """Any number may run on one project. One holds the lock and works; the others stand by."""

    def __init__(
        self,
        project: str,
        database: Database,
        queue: JobQueue,
        handlers: Mapping[JobKind, JobHandler],
        on_done: Callable[[], None],
        poll_seconds: float,
    ) -> None:
        self._project, self._database, self._queue = project, database, queue
        self._handlers, self._on_done, self._poll_seconds = handlers, on_done, poll_seconds
        self._stopping = threading.Event()
        self.leading = False
        self._thread = threading.Thread(target=self._stand_by, name="nextclip-coordinator", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _stand_by(self) -> None:
        lock = self._database.lock("coordinator")
        while not self._stopping.is_set():
            try:
                if lock.try_acquire():
                    self._lead(lock)
            except (Unavailable, OSError) as error:
                _log.warning("The coordinator will try again: %s", error)
                self._stopping.wait(_OUTAGE_SECONDS)
            finally:
                self.leading = False
                lock.release()
            self._stopping.wait(self._poll_seconds)

    def _lead(self, lock: Lock) -> None:
        with self._database.write(durable=False) as db:
            term = Term(versions.next_epoch(db), lock, self._stopping)
        self.leading = True
        _log.info("Coordinating project %s in epoch %d.", self._project, term.epoch)
        threads = [
            threading.Thread(target=self._serve, args=[kind, term], name=f"nextclip-{kind}", daemon=True)
            for kind in self._handlers
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            while thread.is_alive():
                self._expire(term)
                thread.join(_EXPIRY_SECONDS)

    def _expire(self, term: Term) -> None:
        with contextlib.suppress(Unavailable, Abandoned):
            term.check()
            with self._database.write(durable=False) as db:
                expiry.delete_expired(db, time.time())

    def _serve(self, kind: JobKind, term: Term) -> None:
        reconcile_at = 0.0
        while not term.is_over():
            try:
                if job := self._queue.receive(self._project, kind, self._poll_seconds):
                    self._queue.settle(job, self._attempt(job, term))
                    self._on_done()
                elif time.monotonic() > reconcile_at:
                    self._reconcile(kind)
                    reconcile_at = time.monotonic() + _RECONCILE_SECONDS
            except Unavailable as error:
                _log.warning("The coordinator will try again: %s", error)
                self._stopping.wait(_OUTAGE_SECONDS)
            except Exception:
                _log.exception("The coordinator will try again.")
                self._stopping.wait(_OUTAGE_SECONDS)

    def _reconcile(self, kind: JobKind) -> None:
        with self._database.read() as db:
            wanted = [
                s for s in self._handlers[kind].unfinished(db) if jobs.cause_of_death(db, kind, s) is None
            ]
        for subject in wanted:
            self._queue.publish(Job(self._project, kind, subject))

    def _attempt(self, job: Job, term: Term) -> float | None:
        """Returns in how many seconds the job should come again, if it should."""
        handler = self._handlers[job.kind]
        with self._database.read() as db:
            if job.subject not in handler.unfinished(db):
                return None
        with self._database.write(durable=False) as db:
            attempt = jobs.begin_attempt(db, job.kind, job.subject)
        if attempt is None:
            return None
        started, again_in, failure = time.monotonic(), None, None
        try:
            handler.run(job.subject, term)
            outcome = "done"
        except Abandoned:
            outcome, again_in = "abandoned", 0.0
        except Unavailable as error:  # an outage never kills a job, however long it lasts
            _log.warning("A job waits for a server: %s", error)
            outcome, again_in = "postponed", _OUTAGE_SECONDS
        except Exception as error:
            expected = isinstance(error, NextclipError)  # whoever waits for the job is told
            _log.log(
                logging.INFO if expected else logging.ERROR,
                "Attempt %d of %d at the job %r failed.",
                *(attempt, jobs.MOST_ATTEMPTS, job.kind),
                exc_info=True,
            )
            outcome, again_in = "failed", _FIRST_RETRY_SECONDS * 3 ** (attempt - 1)
            failure = str(error) if expected else f"{type(error).__name__}: {error}"
        metrics.JOB_SECONDS.labels(job.kind, outcome).observe(time.monotonic() - started)
        self._on_done()
        with self._database.write(durable=False) as db:
            if failure:
                jobs.record_failure(db, job.kind, job.subject, failure)
            else:
                jobs.forget_attempts(db, job.kind, job.subject)
        return again_in
