"""From a part of a file to its clips, its steps and its interest points."""

import itertools
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from al_core.arrays import Bytes
from al_core.examples import Features
from al_core.features.embedder import Embedder
from al_core.features.interest_points import InterestPoints
from al_core.features.point_finder import PointFinder
from al_core.features.step_values import Steps
from al_core.features.steps import StepExtractor
from al_core.features.vocabulary import Vocabulary
from al_core.features.working_scale import WorkingClock, working_size
from nextclip.media.decoding import Frame, decode
from nextclip.media.frame_table import FrameTable
from nextclip.media.scaling import Scaler
from nextclip.media.shots import THUMBNAIL, ShotFinder, cut_at
from nextclip.media.step_sampling import in_steps, sampled_frames, worth_describing
from nextclip.media.survey import survey
from nextclip.values.parts import Span, cut_into_parts, longest_clip
from nextclip.values.timeline import Timeline

Result = TypeVar("Result")

_ROUGH_PIXELS = 640 * 480  # enough for a crop of half the height to keep its detail
_FULL_PIXELS = 960 * 540  # for regions, which may be small
_REPORT_SECONDS = 0.2


@dataclass(frozen=True)
class Footage:
    path: Path
    table: FrameTable
    timeline: Timeline
    """The one that the project has stored, if it has one."""
    check: Callable[[], object] = lambda: None
    """Called for each frame. It raises to abandon the work."""
    damaged: set[int] = field(default_factory=set)
    """The frames that were wanted, and for which the picture before stands in."""

    def frames(self, wanted: Sequence[int]) -> Iterator[Frame]:
        for frame in decode(self.path, self.table, wanted):
            self.check()
            if frame.damaged:
                self.damaged.add(frame.index)
            yield frame


def describe_part(
    footage: Footage, span: Span, embedder: Embedder | None, rough: bool, shots: ShotFinder | None = None
) -> Steps:
    """A step in which nothing changes is not described again: it repeats the one before."""
    extractor = StepExtractor(embedder, rough)
    picture_of = _Pictures(footage, rough, shots)
    sampled = sampled_frames(footage.timeline, span)
    steps = in_steps(footage.frames(np.unique(sampled).tolist()), sampled)
    described = []
    for samples, wanted in worth_describing(itertools.islice(steps, span.steps)):
        described.append(wanted)
        for frame in samples if wanted else ():
            extractor.add(picture_of(frame))
    following = next(steps, None) if described[-1] else None
    return extractor.finish(picture_of(following[0]) if following else None).take(np.cumsum(described) - 1)


def describe_and_cut(
    footage: Footage, span: Span, embedder: Embedder | None, rough: bool
) -> tuple[Steps, list[tuple[int, int]]]:
    """The part's steps, and its clips as spans of frames."""
    longest = longest_clip(footage.timeline)
    shots = ShotFinder() if footage.timeline.frames > longest else None
    steps = describe_part(footage, span, embedder, rough, shots)
    scale = Scaler(footage.table.shown, THUMBNAIL, "gray")

    def thumbnails(wanted: Sequence[int]) -> Iterable[Bytes]:
        return (scale(frame.stored) for frame in footage.frames(wanted))

    return steps, cut_at(
        shots.changes(thumbnails) if shots else [], span.start_frame, span.end_frame, longest
    )


class _Pictures:
    """Converts each frame once, however many samples it serves, and shows it to the shot finder."""

    def __init__(self, footage: Footage, rough: bool, shots: ShotFinder | None) -> None:
        shown = footage.table.shown
        scale = min(math.sqrt((_ROUGH_PIXELS if rough else _FULL_PIXELS) / (shown.width * shown.height)), 1)
        if rough:  # halving is several times as fast as other scaling
            scale = 2 ** math.floor(math.log2(scale))
        size = max(round(shown.width * scale), 2), max(round(shown.height * scale), 2)
        self._scale, self._shots = Scaler(shown, size, "rgb24"), shots
        self._last: tuple[int, Bytes] | None = None

    def __call__(self, frame: Frame) -> Bytes:
        if self._last is None or self._last[0] != frame.index:
            self._last = frame.index, self._scale(frame.stored)
            if self._shots:
                self._shots.push(*self._last)
        return self._last[1]


def find_points(footage: Footage, span: Span) -> InterestPoints:
    """Their ticks count from the start of the video."""
    timeline, clock = footage.timeline, WorkingClock()
    seconds = timeline.seconds[span.start_frame : span.end_frame] - timeline.seconds[span.start_frame]
    gaps = enumerate(map(clock.advance, seconds.tolist()), span.start_frame)
    analysed = {frame: gap for frame, gap in gaps if gap is not None}
    size = working_size(timeline.width, timeline.height)
    scale, finder = Scaler(footage.table.shown, size, "gray"), PointFinder(*size)
    for frame in footage.frames(list(analysed)):
        finder.push(scale(frame.stored), int(timeline.ticks[frame.index]), analysed[frame.index])
    finder.finish()
    return finder.take()


def step_features(
    path: Path, embedder: Embedder | None, on_share: Callable[[float], object], threads: int
) -> tuple[Features, Timeline]:
    """All that the learned detector needs to search a file that is not in a project."""
    parts, timeline = _each_part(
        path, partial(describe_part, embedder=embedder, rough=False), on_share, threads
    )
    points, words = np.empty((0, 3), np.int32), np.empty((0, 2), np.int16)
    size = working_size(timeline.width, timeline.height)
    return Features(*size, int(timeline.ticks[-1]), points, words, Steps.joined(parts)), timeline


def word_features(
    path: Path, vocabulary: Vocabulary, on_share: Callable[[float], object], threads: int
) -> tuple[Features, Timeline]:
    """The same for the thesis's detector."""
    found, timeline = point_features(path, on_share, threads)
    size = working_size(timeline.width, timeline.height)
    return Features(*size, int(timeline.ticks[-1]), found.points, vocabulary.words(found)), timeline


def point_features(
    path: Path, on_share: Callable[[float], object], threads: int
) -> tuple[InterestPoints, Timeline]:
    parts, timeline = _each_part(path, find_points, on_share, threads)
    return InterestPoints.join(parts), timeline


def _each_part(
    path: Path, work: Callable[[Footage, Span], Result], on_share: Callable[[float], object], threads: int
) -> tuple[list[Result], Timeline]:
    table, stopping = survey(path), threading.Event()

    def check() -> None:
        if stopping.is_set():
            raise futures.CancelledError

    footage = Footage(path, table, table.timeline, check)
    with futures.ThreadPoolExecutor(threads) as workers:
        parts = [workers.submit(work, footage, span) for span in cut_into_parts(table.timeline)]
        try:
            while left := futures.wait(parts, _REPORT_SECONDS).not_done:
                on_share(1 - len(left) / len(parts))
        finally:
            stopping.set()
            workers.shutdown(cancel_futures=True)
    return [part.result() for part in parts], table.timeline
