"""Learns what a file is without decoding it, and enters it in the manifest."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from nextclip.media.files import VideoFile, content_id
from nextclip.scoring.compute import Check
from nextclip.store.files.feature_files import FeatureFiles
from nextclip.store.files.storage import Storage
from nextclip.store.files.streams import Streams
from nextclip.store.files.uploads import Uploads
from nextclip.store.tables import parts, rates, videos
from nextclip.store.tables.sources import NewSource
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import UnreadableVideo
from nextclip.values.parts import Span, cut_into_parts
from nextclip.values.streams import DamagedFile
from nextclip.values.timeline import Timeline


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


def identify(candidate: Candidate, _: Check) -> Candidate:
    assert candidate.file
    return replace(candidate, video_id=content_id(candidate.file.path))


def survey_video(storage: Storage, question: Question, _: Check) -> Surveyed:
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
