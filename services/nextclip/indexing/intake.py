"""Learns what a file is without decoding it, and enters it in the manifest."""

import functools
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from sqlalchemy import Connection

from nextclip.indexing.host import Host
from nextclip.indexing.workers import index_workers
from nextclip.media.files import VideoFile, content_id
from nextclip.scoring.compute import Check
from nextclip.store.files.feature_files import FeatureFiles
from nextclip.store.files.storage import Storage
from nextclip.store.files.streams import Streams
from nextclip.store.files.uploads import Uploads
from nextclip.store.tables import parts, rates, stream_records, videos
from nextclip.store.tables.sources import NewSource
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import UnreadableVideo
from nextclip.values.parts import Span, cut_into_parts
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.streams import DamagedFile
from nextclip.values.timeline import Timeline

Item = TypeVar("Item")
Result = TypeVar("Result")

_WAVE_FILES = 64
_WAVE_BYTES = 2**29


@dataclass(frozen=True)
class Candidate:
    source: NewSource
    file: VideoFile | None
    """None for an upload."""
    size: int
    video_id: str = ""
    """Empty until the file has been read."""


class Question(NamedTuple):
    video_id: str
    path: Path | None
    fps: float | None
    known: VideoRow | None


class Surveyed(NamedTuple):
    timeline: Timeline
    """It has been stored."""
    fps: float | None
    """The rate that was given, if it applies."""
    notes: tuple[str, ...]
    retimed: bool


class Intake:
    def __init__(self, host: Host, fps: float | None, on_progress: OnProgress) -> None:
        self._host, self._fps, self._on_progress = host, fps, on_progress
        self.progress = Progress("Reading", 0, 1)
        with host.database.read() as db:
            self._from_first_release = parts.videos_with(db, stream_records.choice(db).steps)

    def identify(self, candidates: Sequence[Candidate]) -> list[Candidate | UnreadableVideo]:
        return self._each(_identify, candidates, portable=False)

    def survey(self, candidates: Sequence[Candidate]) -> dict[str, Surveyed | UnreadableVideo]:
        """New videos, and those whose times may be other than was thought."""
        questions: dict[str, Question] = {}
        with self._host.database.read() as db:
            for candidate in candidates:
                video_id, path = candidate.video_id, candidate.file.path if candidate.file else None
                known, fps = videos.get(db, video_id), self._fps
                at_hand = path or (known and self._host.folder.uploads.details(video_id))
                if not known or (at_hand and (fps or video_id in self._from_first_release)):
                    questions.setdefault(
                        video_id, Question(video_id, path, fps or rates.get(db, video_id), known)
                    )
        work = functools.partial(_survey, self._host.folder.storage)
        portable = not any(question.path for question in questions.values())
        return dict(zip(questions, self._each(work, list(questions.values()), portable), strict=True))

    def _each(
        self, work: Callable[[Item, Check], Result], items: Sequence[Item], portable: bool
    ) -> list[Result | UnreadableVideo]:
        def check() -> None:
            self._host.check_open()
            self._on_progress(self.progress)

        if not items:
            return []
        check()
        with index_workers(self._host, portable) as workers:
            results = dict(workers.each(work, items, check))
        return [results[position] for position in range(len(items))]


def _identify(candidate: Candidate, _: Check) -> Candidate:
    assert candidate.file
    return replace(candidate, video_id=content_id(candidate.file.path))


def _survey(storage: Storage, question: Question, _: Check) -> Surveyed:
    from nextclip.media.survey import survey  # PyAV is slow to import

    video_id, path, fps, known = question
    path = path or Uploads(storage).find(video_id)
    if path is None:
        raise UnreadableVideo("it has not been uploaded")
    table, streams = survey(path, fps, known.frames if known else None), Streams(FeatureFiles(storage))
    try:
        retimed = known is not None and not np.array_equal(
            streams.timeline(known).ticks, table.timeline.ticks
        )
    except DamagedFile:
        retimed = True
    streams.write_timeline(video_id, table.timeline)
    return Surveyed(table.timeline, fps if table.untimed else None, table.notes, retimed)


def enter(db: Connection, video_id: str, surveyed: Surveyed) -> list[Span]:
    """Record a new video, or a known one's new times. Returns the parts of a new one, to be planned."""
    timeline, spans = surveyed.timeline, []
    if videos.get(db, video_id) is None:
        videos.add(db, video_id, timeline)
        spans = cut_into_parts(timeline)
    else:
        parts.retime(db, video_id, timeline, surveyed.retimed)
    if surveyed.fps:
        rates.put(db, video_id, surveyed.fps)
    return spans


def waves(candidates: Sequence[Candidate], fewest: int) -> Iterator[list[Candidate]]:
    """Each is drawn from all folders. Copies of one file keep their order, so the first gives the name."""
    drawn = sorted(enumerate(candidates), key=lambda pair: zlib.crc32(str(pair[1].size).encode()))
    wave: list[tuple[int, Candidate]] = []
    for pair in drawn:
        wave.append(pair)
        heavy = len(wave) >= fewest and sum(candidate.size for _, candidate in wave) >= _WAVE_BYTES
        if heavy or len(wave) == _WAVE_FILES or pair is drawn[-1]:
            yield [candidate for _, candidate in sorted(wave)]
            wave = []
