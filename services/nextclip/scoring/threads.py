"""Workers that are threads of this process. Kernels release the GIL, so they use every core."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any


class ThreadWorkers:
    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count, thread_name_prefix="nextclip-worker")

    def share(self, value: object) -> object:
        return value

    def map(self, function: Callable[..., Any], calls: Sequence[tuple[Any, ...]]) -> list[Any]:
        return list(self._threads.map(lambda arguments: function(*arguments), calls))

    def close(self) -> None:
        """Calls that have not started are dropped, and a `map` that waits for them raises."""
        self._threads.shutdown(cancel_futures=True)
