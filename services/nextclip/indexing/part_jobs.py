"""Turns one part of one video into one stored stream, here or on a worker of the cluster."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2

from nextclip.indexing.step_streams import load_recipe
from nextclip.indexing.workers import WorkerUnfit
from nextclip.media.analysis import Footage, describe_and_cut, describe_part, find_points
from nextclip.media.survey import survey
from nextclip.scoring.blas import SharedLimit
from nextclip.scoring.compute import Check
from nextclip.store.files.feature_files import FeatureFiles
from nextclip.store.files.storage import Storage
from nextclip.store.files.streams import Streams
from nextclip.store.files.uploads import Uploads
from nextclip.store.tables.stream_records import Choice
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import NotReady, UnreadableVideo
from nextclip.values.parts import Part
from nextclip.values.streams import POINTS, rough_stream

GONE = "its file has moved or changed; add it again from where it is now"


@contextlib.contextmanager
def _opencv_alone() -> Iterator[None]:
    """The parts are the parallelism, and OpenCV's own threads would spin beside them."""
    before = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        cv2.setNumThreads(before)


one_opencv_thread = SharedLimit(_opencv_alone)


class PartJob(NamedTuple):
    part: Part
    video: VideoRow
    path: Path | None
    """None for an upload, which each machine fetches for itself."""
    fps: float | None


class Made(NamedTuple):
    columns: dict[str, object]
    """For the part's row."""
    clips: list[tuple[int, int, int, int]]
    """Spans of frames, then of ticks, if the part had none."""


@dataclass(frozen=True)
class PartIndexer:
    storage: Storage
    stream: str
    choice: Choice
    model_setting: str | None
    device: str
    threads: int
    """How many parts this process indexes at once."""

    def __call__(self, job: PartJob, check: Check) -> Made:
        streams, (part, video, *_) = Streams(FeatureFiles(self.storage)), job
        path = job.path or Uploads(self.storage).find(video.id)
        if path is None:
            raise UnreadableVideo(GONE)
        before = path.stat()
        footage = Footage(path, survey(path, job.fps, video.frames), streams.timeline(video), check)
        made = self._index(streams, footage, part)
        if job.path and (path.stat().st_size, path.stat().st_mtime_ns) != (
            before.st_size,
            before.st_mtime_ns,
        ):
            raise UnreadableVideo("it changed while it was read; add it again once it is complete")
        return made

    def _index(self, streams: Streams, footage: Footage, part: Part) -> Made:
        if self.stream == POINTS:
            found = find_points(footage, part.span)
            streams.write_points(part, found)
            return Made({"points": POINTS, "point_count": len(found)}, [])
        try:
            embedder = load_recipe(self.choice, self.model_setting, self.device).embedder(self.threads)
        except NotReady as error:
            raise WorkerUnfit(str(error)) from error
        rough = self.stream == rough_stream(self.choice.steps)
        spans: list[tuple[int, int]] = []
        if part.cut:
            steps = describe_part(footage, part.span, embedder, rough)
        else:
            steps, spans = describe_and_cut(footage, part.span, embedder, rough)
        streams.write_steps(self.stream, part, steps)
        columns = {"steps": self.stream, "damaged": len(footage.damaged)}
        return Made(columns, [(*span, *footage.timeline.to_ticks(*span)) for span in spans])
