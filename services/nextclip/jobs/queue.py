"""What the coordinator needs of a queue, and the queue that lives in its own process."""

import threading
import time
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Job:
    """Bring a ranking up to date. Doing that twice changes nothing, so a job may be delivered twice."""

    ranking_id: int
    attempt: int = 1


class JobQueue(Protocol):
    def publish(self, job: Job, delay: float = 0) -> None: ...

    def receive(self, timeout: float) -> Job | None:
        """The job that has waited longest, or None if none is due in time."""


class InProcessQueue:
    """Holds one job for each ranking, since a ranking learns from all the changes before it."""

    def __init__(self) -> None:
        self._due: dict[int, tuple[float, Job]] = {}
        self._changed = threading.Condition()

    def publish(self, job: Job, delay: float = 0) -> None:
        with self._changed:
            due = time.monotonic() + delay
            if job.ranking_id not in self._due or due < self._due[job.ranking_id][0]:
                self._due[job.ranking_id] = (due, job)
                self._changed.notify()

    def receive(self, timeout: float) -> Job | None:
        deadline = time.monotonic() + timeout
        with self._changed:
            while True:
                now = time.monotonic()
                due, job = min(self._due.values(), key=lambda entry: entry[0], default=(deadline, None))
                if job is not None and due <= now:
                    del self._due[job.ranking_id]
                    return job
                if now >= deadline:
                    return None
                self._changed.wait(min(due, deadline) - now)
