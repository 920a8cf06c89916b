"""Workers that are threads of this process. Kernels release the GIL, so they use every core."""

from collections.abc import Callable, Iterator
from concurrent import futures
from typing import Any

from nextclip.scoring.compute import CHECK_SECONDS, Calls, Check, Compute


class ThreadWorkers(Compute):
    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = futures.ThreadPoolExecutor(count, thread_name_prefix="nextclip-worker")

    def share(self, value: object) -> object:
        return value

    def each(
        self, function: Callable[..., Any], calls: Calls, check: Check, patience: float = 10
    ) -> Iterator[tuple[int, Any]]:
        pending = {self._threads.submit(function, *call): position for position, call in enumerate(calls)}
        try:
            while pending:
                for done in futures.wait(pending, CHECK_SECONDS).done:
                    yield pending.pop(done), done.result()
                if pending:
                    check()
        finally:
            for abandoned in pending:
                abandoned.cancel()

    def cores(self) -> int:
        return self._count

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
