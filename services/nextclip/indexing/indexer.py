"""Works through the backlog: first what makes a part selectable, then words, then the costly streams."""

import logging
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, true

from nextclip.indexing.host import Host
from nextclip.indexing.workers import index_workers
from nextclip.scoring.compute import Check, WorkerDied
from nextclip.store.tables import backlog, parts, rates, sources, stream_records, versions, videos
from nextclip.store.tables.backlog import Stage
from nextclip.values.errors import NotReady, UnreadableVideo
from nextclip.values.parts import Part
from nextclip.values.streams import POINTS, full_stream, rough_stream, steps_stream

if TYPE_CHECKING:
    from nextclip.indexing.part_jobs import Made, PartJob

Fence = Callable[[Connection], None]

_log = logging.getLogger("nextclip")
_SPELL_SECONDS = 100  # then the job goes back in the queue, which would otherwise take it for lost
_GPU_SHARE = 0.25  # so that other parts are decoded while one is on the GPU


class Spell:
    """Some of one stage's parts. Each is committed as it ends, so a kill loses only those under way."""

    def __init__(self, host: Host, stage: Stage, refining: bool, check: Check, fence: Fence) -> None:
        self._host, self._stage, self._refining, self._check, self._fence = (
            host,
            stage,
            refining,
            check,
            fence,
        )
        with host.database.read() as db:
            self._choice = stream_records.choice(db)
            in_a_hurry = backlog.waits(db, "rough", backlog.IS_URGENT)
        # Without a model, or for someone who waits for all of it, a rough pass would only add to the work.
        self._rough = stage == "rough" and self._choice.steps != steps_stream(None) and not in_a_hurry
        steps = (rough_stream if self._rough else full_stream)(self._choice.steps)
        self._stream = POINTS if stage == "points" else steps
        urgent_only = (stage == "full" and not refining) or (stage == "rough" and in_a_hurry)
        self._only = backlog.IS_URGENT if urgent_only else true()
        self._served = {} if self._rough or stage == "points" else {"turn": 0}  # no longer urgent
        self._has_warned = False
        self._taken: list[Part] = []
        self._under_way: set[int] = set()
        self._started, self._steps_done = time.monotonic(), 0

    def run(self) -> bool:
        """Returns whether any part had steps before."""
        from nextclip.indexing.part_jobs import (  # OpenCV and Numba are slow to import
            PartIndexer,
            one_opencv_thread,
        )

        settings, storage = self._host.settings, self._host.folder.storage
        threads = 1 if settings.ray_address else settings.workers
        work = PartIndexer(storage, self._stream, self._choice, settings.model, settings.device, threads)
        gpus = _GPU_SHARE if settings.device == "cuda" and self._stage != "points" else 0
        try:
            with one_opencv_thread(), index_workers(self._host) as workers:
                for position, made in workers.each(work, self._jobs(workers.at_once), self._check, gpus):
                    self._commit(self._taken[position], made)
        except WorkerDied:
            _log.warning("A worker died while it indexed. Its parts are tried again, one at a time.")
        except Exception:
            with self._host.database.write(durable=False) as db:
                backlog.give_back(db, self._under_way)
            raise
        return any(part.steps for part in self._taken)

    def _jobs(self, at_once: int) -> Iterator["PartJob"]:
        from nextclip.indexing.part_jobs import PartJob

        while time.monotonic() < self._started + _SPELL_SECONDS:
            with self._host.database.write(durable=False) as db:
                self._fence(db)
                if (stream_records.choice(db).steps, backlog.next_stage(db, self._refining)) != self._purpose:
                    return
                alone = not self._taken and backlog.has_suspect(db, self._stage)
                batch = backlog.take(db, self._stage, at_once, self._under_way, self._only)
                about = [(videos.get(db, part.video_id), rates.get(db, part.video_id)) for part in batch]
            self._under_way |= {part.id for part in batch}
            for part, (video, fps) in zip(batch, about, strict=True):
                assert video
                self._taken.append(part)
                yield PartJob(part, video, local_file(self._host, video.id), fps)
            if alone or not batch:
                return

    @property
    def _purpose(self) -> tuple[str, Stage]:
        return self._choice.steps, self._stage

    def _commit(self, part: Part, made: "Made | UnreadableVideo") -> None:
        self._steps_done += part.span.steps
        with self._host.database.write(durable=False) as db:
            self._fence(db)
            if isinstance(made, UnreadableVideo):
                parts.change(db, part, failure=str(made), tries=0)
                if part.cut and not self._has_warned:
                    self._has_warned, name = True, sources.name_of(db, part.video_id)
                    _log.warning("%r is not wholly indexed: %s.", name, made)
            elif parts.change(db, part, tries=0, **made.columns, **self._served):
                parts.add_clips(db, part, made.clips)
                if self._stage != "points":
                    versions.pool_changed(db)
            else:  # its video was erased meanwhile
                self._host.folder.streams.files.delete(self._stream, part.file)
            stream_records.choose(db, outage="", **self._pace())
        self._under_way.discard(part.id)

    def _pace(self) -> dict[str, float]:
        pace = self._steps_done / (time.monotonic() - self._started)
        return {} if self._stage == "points" else {f"{self._stage}_pace": pace}


def local_file(host: Host, video_id: str) -> Path | None:
    """None for an upload, and for a file that is gone."""
    if host.settings.storage_url:
        return None
    try:
        return host.folder.video_file(video_id)
    except NotReady:
        return None
