"""Where indexing runs: on the Ray cluster if there is one, and otherwise on threads."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any, TypeVar

from nextclip.indexing.host import Host
from nextclip.scoring.blas import one_blas_thread
from nextclip.scoring.compute import Check, Compute, Load
from nextclip.scoring.threads import ThreadWorkers
from nextclip.store.files.storage import StorageRefused
from nextclip.values.errors import NextclipError, Unavailable, UnreadableVideo
from nextclip.values.streams import DamagedFile

Item = TypeVar("Item")
Result = TypeVar("Result")

_log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 120  # before a part is also given to another node
_WAITING_FOR_NODES = 64  # a cluster grows only while tasks wait


class WorkerUnfit(NextclipError):
    """The fault is the machine's or the model's, so the next file would fare no better."""


@dataclass(frozen=True)
class Workers:
    compute: Compute
    at_once: int
    check: Check
    """For the work to call now and then."""

    def each(
        self, work: Callable[[Item, Check], Result], items: Iterable[Item], check: Check, gpus: float = 0
    ) -> Iterator[tuple[int, Result | UnreadableVideo]]:
        """Each item's position, with its result or with why its file is bad, as soon as it is done."""
        calls = ((work, item, self.check) for item in items)
        return self.compute.each(_attempt, calls, check, Load(self.at_once, _PATIENCE_SECONDS, gpus))


@contextlib.contextmanager
def index_workers(host: Host, portable: bool = True) -> Iterator[Workers]:
    """Threads are not the ranking's, which would wait behind them. Work that is `portable` can be pickled."""
    if portable and host.settings.ray_address:
        cluster = host.compute()
        yield Workers(cluster, 2 * cluster.cores() + _WAITING_FOR_NODES, _carry_on)
        return
    stopping = threading.Event()

    def check() -> None:
        if stopping.is_set():
            raise CancelledError

    with one_blas_thread(), contextlib.closing(ThreadWorkers(host.settings.workers)) as threads:
        try:
            yield Workers(threads, host.settings.workers + 1, check)
        finally:
            stopping.set()


def _carry_on() -> None:
    pass


def _attempt(work: Callable[[Any, Check], Result], item: object, check: Check) -> Result | UnreadableVideo:
    """Whatever one file makes go wrong is that file's failure, and stops no other."""
    try:
        return work(item, check)
    except UnreadableVideo as error:
        return error
    except (CancelledError, Unavailable, StorageRefused, DamagedFile, WorkerUnfit):
        raise
    except Exception as error:
        _log.debug("A file could not be indexed.", exc_info=True)
        return UnreadableVideo(f"it cannot be indexed ({type(error).__name__}: {error})")
