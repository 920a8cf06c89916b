"""What the projects of one process share: the deployment's servers, the queue and the workers."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from nextclip.jobs.queue import InProcessQueue, JobQueue
from nextclip.store.deployment import Deployment
from nextclip.values.settings import Settings

if TYPE_CHECKING:
    from nextclip.coordinator.service import JobHandler
    from nextclip.scoring.compute import Compute
    from nextclip.values.jobs import JobKind

Part = Literal["library", "server", "gateway"]
"""A library coordinates on threads, when a call has to wait. A server always does. A gateway never does."""


class Machinery:
    def __init__(self, settings: Settings, part: Part = "library") -> None:
        self.settings, self.part = settings, part
        self.deployment = Deployment(settings)
        self.has_shared_queue = bool(settings.queue_url.get_secret_value())
        self.poll_seconds = 0.5 if self.has_shared_queue else 0.05
        """How soon the work or the exit of another process is noticed, where no message tells of it."""
        self.more_handlers: dict[JobKind, Callable[[Any], JobHandler]] = {}
        """For jobs that only a front can do. Each is given a project's workspace."""
        self._queue: JobQueue | None = None
        self._compute: Compute | None = None
        self._starting = threading.Lock()

    @property
    def queue(self) -> JobQueue:
        with self._starting:
            if self._queue is None and self.has_shared_queue:
                from nextclip.jobs.jetstream import JetStreamQueue

                self._queue = JetStreamQueue(self.settings.queue_url.get_secret_value())
            self._queue = self._queue or InProcessQueue()
            return self._queue

    def compute(self, local_ray: bool = False) -> "Compute":
        """The first call decides whether a Ray is started on this machine."""
        from nextclip.scoring.ray_workers import RayWorkers
        from nextclip.scoring.threads import ThreadWorkers

        address, count = self.settings.ray_address, self.settings.workers
        with self._starting:
            if self._compute is None:
                self._compute = RayWorkers(count, address) if address or local_ray else ThreadWorkers(count)
            return self._compute

    def close(self) -> None:
        for part in (self._compute, self._queue, self.deployment):
            if part:
                part.close()
        self._compute = self._queue = None
