"""An open project: its store, and the machinery that is started only when a call needs it."""

import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from nextclip.model.errors import Unavailable
from nextclip.model.settings import Settings
from nextclip.store.project_folder import ProjectFolder

if TYPE_CHECKING:
    from nextclip.coordinator.catalogue import Catalogues
    from nextclip.coordinator.service import Coordinator


class Workspace:
    def __init__(self, settings: Settings, create: bool = True) -> None:
        self.settings = settings
        self.folder = ProjectFolder(settings.project, create)
        self.database = self.folder.database
        self.offered: dict[str, Path] = {}
        """Files that this process's own caller has named for `detect`, by content id."""
        self.closing = threading.Event()
        self._running: tuple[Coordinator, Callable[[], None]] | None = None
        self._starting = threading.Lock()
        self._published = threading.Condition()

    @cached_property
    def catalogues(self) -> "Catalogues":
        from nextclip.coordinator.catalogue import Catalogues

        return Catalogues(self.folder.streams)

    def coordinate(self, on_ray: bool = False) -> None:
        """Start this process's coordinator, unless it runs already."""
        from nextclip.coordinator.ranker import Ranker
        from nextclip.coordinator.service import Coordinator
        from nextclip.jobs.queue import InProcessQueue
        from nextclip.scoring.ray_workers import RayWorkers
        from nextclip.scoring.threads import ThreadWorkers

        with self._starting:
            self.check_open()
            if self._running is None:
                workers = (
                    RayWorkers(self.settings.workers) if on_ray else ThreadWorkers(self.settings.workers)
                )
                ranker = Ranker(self.database, self.catalogues, workers)
                self._running = (
                    Coordinator(self.folder, ranker, InProcessQueue(), self._announce),
                    workers.close,
                )

    def jobs_added(self) -> None:
        if self._running:
            self._running[0].nudge()

    def await_ranking(self, timeout: float) -> None:
        """Returns when this process publishes a ranking; another process's is noticed by the timeout."""
        with self._published:
            self._published.wait(timeout)
        self.check_open()

    def check_open(self) -> None:
        if self.closing.is_set():
            raise Unavailable("The project has been closed.")

    def close(self) -> None:
        self.closing.set()
        with self._starting:
            running, self._running = self._running, None
        if running:
            coordinator, close_workers = running
            coordinator.stop(close_workers)
        self.folder.close()

    def _announce(self) -> None:
        with self._published:
            self._published.notify_all()
