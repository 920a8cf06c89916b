"""What the coordinator needs of a queue, and the queue that lives in its own process."""

import threading
import time
from typing import Protocol

from nextclip.values.jobs import Job, JobKind


class JobQueue(Protocol):
    """Delivers each job at least once. A queue that cannot be reached raises `Unavailable`."""

    def publish(self, job: Job) -> None: ...

    def receive(self, project: str, kind: JobKind, timeout: float) -> Job | None:
        """The job that has waited longest, or None if none is due in time."""

    def settle(self, job: Job, again_in: float | None = None) -> None:
        """Be done with a job that was received, or have it delivered again in so many seconds."""

    def close(self) -> None: ...


class InProcessQueue:
    """Holds a job once however often it is published, since it catches up with all that came before."""

    def __init__(self) -> None:
        self._due: dict[Job, float] = {}
        self._changed = threading.Condition()

    def publish(self, job: Job) -> None:
        self.settle(job, again_in=0)

    def receive(self, project: str, kind: JobKind, timeout: float) -> Job | None:
        deadline = time.monotonic() + timeout
        with self._changed:
            while True:
                now = time.monotonic()
                waiting = (
                    (due, job) for job, due in self._due.items() if (job.project, job.kind) == (project, kind)
                )
                due, job = min(waiting, default=(deadline, None))
                if job is not None and due <= now:
                    del self._due[job]
                    return job
                if now >= deadline:
                    return None
                self._changed.wait(min(due, deadline) - now)

    def settle(self, job: Job, again_in: float | None = None) -> None:
        if again_in is not None:
            with self._changed:
                due = time.monotonic() + again_in
                self._due[job] = min(due, self._due.get(job, due))
                self._changed.notify_all()

    def close(self) -> None:
        self._due.clear()
