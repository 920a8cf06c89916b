"""Runs one stage of indexing on every core, with progress, and stops promptly when interrupted."""

import queue
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import TypeVar

from nextclip.indexing.host import Host
from nextclip.scoring.blas import one_blas_thread
from nextclip.values.errors import Unavailable, UnreadableVideo
from nextclip.values.progress import OnProgress, Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
Share = Callable[[float], None]
"""Takes the share of an item that is done. It raises if the stage has been interrupted."""

_REPORT_SECONDS = 0.2
_PATIENCE_SECONDS = 300  # before a video is also given to another node


def _attempt(
    work: Callable[[Item, Share], Result], item: Item, share: Share = lambda _: None
) -> Result | UnreadableVideo:
    try:
        return work(item, share)
    except UnreadableVideo as error:
        return error


def in_parallel(
    host: Host,
    stage: str,
    sizes: Mapping[Item, int],
    work: Callable[[Item, Share], Result],
    on_progress: OnProgress,
    portable: bool = False,
) -> Iterator[tuple[Item, Result | UnreadableVideo]]:
    """Each item with its result, or with why its file is bad, as soon as it is done.

    Work that is `portable` can be pickled and needs only the project's storage. It runs on the Ray
    cluster, if there is one, an item to a core, so that a ranking's tasks get the next core that is free.
    """
    if not sizes:
        return
    cluster = host.compute() if portable and host.settings.ray_address else None
    stopping = threading.Event()
    under_way: dict[Item, float] = {}
    finished: queue.SimpleQueue[Future[tuple[Item, Result | UnreadableVideo]]] = queue.SimpleQueue()

    def run(item: Item) -> tuple[Item, Result | UnreadableVideo]:
        def share(done: float) -> None:
            if stopping.is_set():
                raise CancelledError
            under_way[item] = done * sizes[item]

        try:
            if cluster is None:
                return item, _attempt(work, item, share)
            ((_, result),) = cluster.each(_attempt, [(work, item)], lambda: share(0), _PATIENCE_SECONDS)
            return item, result
        except OSError as error:
            raise Unavailable(
                f"Indexing stopped, and will go on from here when run again: {error}"
            ) from error

    done, total, left = 0, sum(sizes.values()), len(sizes)
    threads = ThreadPoolExecutor(
        cluster.cores() + 1 if cluster else host.settings.workers, thread_name_prefix="nextclip-index"
    )
    try:
        with one_blas_thread():  # the items are the parallelism
            for item in sizes:
                threads.submit(run, item).add_done_callback(finished.put)
            while left:
                host.check_open()
                on_progress(Progress(stage, done + sum(under_way.copy().values()), total))
                try:
                    item, result = finished.get(timeout=_REPORT_SECONDS).result()
                except queue.Empty:
                    continue
                under_way.pop(item, None)
                done, left = done + sizes[item], left - 1
                yield item, result
        on_progress(Progress(stage, total, total))
    finally:
        stopping.set()
        threads.shutdown(cancel_futures=True)
