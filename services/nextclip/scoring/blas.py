"""Keeps BLAS to one thread while nextclip's own threads use the cores.

NumPy and SciPy each bring a pool of threads that spin while they wait, so with both on, small products
take several times as long.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator

from threadpoolctl import threadpool_limits


class SharedLimit:
    """The limit holds for the whole process, so the last to leave gives the caller's setting back."""

    def __init__(self, limit: Callable[[], contextlib.AbstractContextManager[object]]) -> None:
        self._limit = limit
        self._lock, self._holders, self._limited = threading.Lock(), 0, contextlib.ExitStack()

    @contextlib.contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._holders:
                self._limited.enter_context(self._limit())
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    self._limited.close()


one_blas_thread = SharedLimit(lambda: threadpool_limits(1, "blas"))
