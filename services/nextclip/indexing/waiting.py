"""Waiting for the indexer, with progress. Call these outside any transaction."""

import math
import time
from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from nextclip.indexing.host import Host
from nextclip.store.tables import backlog, jobs, stream_records
from nextclip.values.errors import NotReady, Unavailable
from nextclip.values.progress import OnProgress, Progress, report

_POLL_SECONDS = 0.2
_OUTAGE_SECONDS = 20
_STALL_SECONDS = 600
_SERVER_PATIENCE_SECONDS = 10  # a server refines everything by itself, so its answers soon improve anyway


def await_selectable(host: Host, on_progress: OnProgress) -> None:
    """Until every part that can be read is in the pool."""
    _await(host, "Indexing", lambda db: backlog.steps_left(db, "rough"), on_progress)


def await_rebuilt(host: Host) -> None:
    """Until no clip of the pool lacks steps that can be made again."""
    _await(host, "Repairing the index", lambda db: backlog.steps_left(db, "rough", backlog.IS_BARE), report)


def await_refined(host: Host, video_ids: Sequence[str] | None = None) -> None:
    """Until these videos, or all, and all that is labelled have the costly streams too."""
    with host.database.read() as db:
        if not backlog.waits(db, "full"):
            return
    if video_ids is not None or not host.is_server:
        with host.database.write(durable=False) as db:
            backlog.hurry(db, video_ids)
    await_hurried(host, report, _SERVER_PATIENCE_SECONDS if host.is_server else math.inf)


def await_hurried(host: Host, on_progress: OnProgress, seconds: float = math.inf) -> None:
    _await(
        host, "Refining", lambda db: backlog.steps_left(db, "full", backlog.IS_URGENT), on_progress, seconds
    )


def await_words(host: Host) -> None:
    """Until every part in the pool has the thesis's words."""
    from nextclip.indexing.words import ask_for_words

    def left(db: Connection) -> int:
        return backlog.steps_left(db, "points") + stream_records.indexer(db).words_wanted

    with host.database.write(durable=False) as db:
        if not ask_for_words(db):
            return
    _await(host, "Finding words", left, report)


def _await(
    host: Host,
    stage: str,
    left: Callable[[Connection], int],
    on_progress: OnProgress,
    seconds: float = math.inf,
) -> None:
    with host.database.read() as db:
        total = left(db)
    if not total:
        return
    wake_indexer(host)
    started = well_at = moved_at = time.monotonic()
    now_left = total
    while time.monotonic() < started + seconds:
        before = now_left
        with host.database.read() as db:
            now_left, outage = left(db), stream_records.indexer(db).outage
            cause_of_death = jobs.cause_of_death(db, "index", 0)
        total = max(total, now_left)
        on_progress(Progress(stage, total - now_left, total))
        if not now_left:
            return
        if cause_of_death:
            raise NotReady(f"Indexing stopped, and goes on from there at the next `add`. {cause_of_death}")
        if not outage:
            well_at = time.monotonic()
        elif time.monotonic() > well_at + _OUTAGE_SECONDS:
            raise Unavailable(f"Indexing is held up, and will go on from here. {outage}")
        if now_left != before or host.is_leading:
            moved_at = time.monotonic()
        elif time.monotonic() > moved_at + _STALL_SECONDS:
            raise Unavailable(
                "The process that coordinates this project is not indexing. Check that it runs."
            )
        host.await_job(_POLL_SECONDS)


def wake_indexer(host: Host) -> None:
    with host.database.write(durable=False) as db:
        backlog.ask_for_indexing(db)
    host.coordinate()
    host.jobs_added()
