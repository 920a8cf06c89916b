"""Workers that are threads of this process. Kernels release the GIL, so they use every core."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from typing import Any

from nextclip.scoring.compute import BRIEF, CHECK_SECONDS, Call, Check, Compute, Load


class ThreadWorkers(Compute):
    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = futures.ThreadPoolExecutor(count, thread_name_prefix="nextclip-worker")

    def share(self, value: object) -> object:
        return value

    def each(
        self, function: Callable[..., Any], calls: Iterable[Call], check: Check, load: Load = BRIEF
    ) -> Iterator[tuple[int, Any]]:
        waiting = enumerate(calls)
        pending: dict[futures.Future[Any], int] = {}
        until = futures.ALL_COMPLETED if load is BRIEF else futures.FIRST_COMPLETED
        try:
            while True:
                for position, call in itertools.islice(waiting, load.at_once - len(pending)):
                    pending[self._threads.submit(function, *call)] = position
                if not pending:
                    return
                for done in futures.wait(pending, CHECK_SECONDS, until).done:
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
