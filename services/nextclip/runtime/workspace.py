"""An open project: its store, and the threads that are started only when a call needs them."""

import contextlib
import contextvars
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from nextclip.jobs.relay import Relay
from nextclip.runtime.machinery import Machinery
from nextclip.store.tables import progress
from nextclip.store.tables.rankings import Ranking
from nextclip.values.errors import Unavailable
from nextclip.values.indexing import Activity
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.settings import Settings
from nextclip.values.streams import DamagedFile

if TYPE_CHECKING:
    from al_core.examples import Features
    from nextclip.coordinator.catalogue import Catalogues
    from nextclip.coordinator.service import Coordinator
    from nextclip.scoring.compute import Compute
    from nextclip.values.timeline import Timeline

_LARGE_POOL = 1000  # clips

caller_is_there: contextvars.ContextVar[Callable[[], bool]] = contextvars.ContextVar(
    "caller", default=lambda: True
)
"""A front sets this, so that a call stops waiting once its caller has gone."""


class Workspace:
    def __init__(
        self, settings: Settings, create: bool = True, name: str = "", machinery: Machinery | None = None
    ) -> None:
        self.settings = settings
        self.machinery = machinery or Machinery(settings)
        self._owns_machinery = machinery is None
        self.folder = self.machinery.deployment.open(name or settings.project_name, create)
        self.database = self.folder.database
        self.wanted_model = settings.model if settings.names_a_model and not self.is_server else None
        self.activity = Activity()
        self.offered: dict[str, Path] = {}
        """Files that this process's own caller has named for `detect`, by content id."""
        self.last_searched: tuple[object, tuple[Features, Timeline]] | None = None
        """A file that is not in the project is often searched for one label after another."""
        self.closing = threading.Event()
        self.looking = threading.Lock()
        self.last_looks: dict[int, tuple[float, Ranking, str | None]] = {}
        """When each ranking was last read by a caller who waits for it, and what was seen."""
        self._relay: Relay | None = None
        self._coordinator: Coordinator | None = None
        self._starting = threading.RLock()
        self._job_done = threading.Condition()

    @cached_property
    def catalogues(self) -> "Catalogues":
        from nextclip.coordinator.catalogue import Catalogues

        return Catalogues(self.folder)

    @property
    def is_server(self) -> bool:
        return self.machinery.part != "library"

    @property
    def is_leading(self) -> bool:
        return self._coordinator is not None and self._coordinator.leading

    def compute(self) -> "Compute":
        return self.machinery.compute()

    def coordinate(self) -> None:
        """Start this process's coordinator, unless it runs already or the process is a gateway."""
        if self._coordinator or self.machinery.part == "gateway":
            return
        from nextclip.coordinator.add_jobs import AddJobHandler
        from nextclip.coordinator.index_jobs import IndexJobHandler
        from nextclip.coordinator.rank_jobs import RankJobHandler
        from nextclip.coordinator.service import Coordinator, JobHandler
        from nextclip.values.jobs import JobKind

        with self._starting:
            self.check_open()
            if self._coordinator is None:
                machinery = self.machinery
                handlers: dict[JobKind, JobHandler] = {
                    "rank": RankJobHandler(self, self.catalogues, machinery.compute()),
                    "add": AddJobHandler(self),
                    "index": IndexJobHandler(self),
                    **{kind: make(self) for kind, make in machinery.more_handlers.items()},
                }
                self._start_relay()
                self._coordinator = Coordinator(
                    self.folder.name,
                    self.database,
                    machinery.queue,
                    handlers,
                    self._announce,
                    machinery.poll_seconds,
                )

    def prepare_pool(self, on_progress: OnProgress) -> None:
        """Lay out a large pool now, so that the first `select` of any process need not."""
        with self.database.read() as db:
            if progress.count_clips(db) < _LARGE_POOL:
                return
            catalogue = self.catalogues.current(db)
        on_progress(Progress("Laying out the pool", 0, 1))
        with contextlib.suppress(DamagedFile):  # refinement has replaced a file meanwhile
            catalogue.prepare()
        on_progress(Progress("Laying out the pool", 1, 1))

    def jobs_added(self) -> None:
        """Look in the outbox now, not at the next poll."""
        if self.machinery.has_shared_queue:
            self._start_relay()
        if self._relay:
            self._relay.nudge()

    def await_job(self, timeout: float) -> None:
        """Returns when this process finishes a job; another process's is noticed by the timeout."""
        with self._job_done:
            self._job_done.wait(timeout)
        self.check_wanted()

    def check_wanted(self) -> None:
        self.check_open()
        if not caller_is_there.get()():
            raise Unavailable("The caller has gone.")

    def check_open(self) -> None:
        if self.closing.is_set():
            raise Unavailable("The project has been closed.")

    def close(self) -> None:
        with self._starting:
            self.closing.set()
        for thread in (self._coordinator, self._relay):
            if thread:
                thread.stop()
        self.folder.close()
        if self._owns_machinery:
            self.machinery.close()

    def _start_relay(self) -> None:
        def reaches_the_leader() -> bool:
            return self.machinery.has_shared_queue or self.is_leading

        with self._starting:
            if self._relay is None and not self.closing.is_set():
                queue, poll_seconds = self.machinery.queue, self.machinery.poll_seconds
                self._relay = Relay(self.folder.name, self.database, queue, poll_seconds, reaches_the_leader)

    def _announce(self) -> None:
        with self._job_done:
            self._job_done.notify_all()
