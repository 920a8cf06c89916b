"""One pass over a file gives everything that indexing keeps: its timeline, clips, points and steps."""

from array import array
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from al_core.examples import Features
from al_core.features.interest_points import InterestPoints
from al_core.features.point_finder import PointFinder
from al_core.features.step_values import Steps
from al_core.features.steps import Embedder
from al_core.features.working_scale import WorkingClock, working_size
from nextclip.media.decoding import Frame, frames
from nextclip.media.scaling import Scaler
from nextclip.media.shots import ClipCutter
from nextclip.media.step_sampling import StepSampler
from nextclip.values.timeline import Timeline

_BATCH_FRAMES = 300


@dataclass(frozen=True)
class Analysis:
    timeline: Timeline
    clips: list[tuple[int, int]]
    """Half-open spans of frames."""
    points: int


class _Reading:
    """Goes through a file's frames once, timing them and showing them to the step sampler."""

    timeline: Timeline
    """Known once the frames have run out."""

    def __init__(self, path: Path, threads: int, steps: StepSampler | None) -> None:
        self._frames, self._steps = frames(path, threads), steps
        if steps and threads > 1:
            steps.extractor.spare_core = ThreadPoolExecutor(1)  # its thread ends with the extractor

    def __iter__(self) -> Iterator[tuple[Frame, int, float | None]]:
        """Each frame, its tick, and what `WorkingClock.advance` says of it."""
        clock = WorkingClock()
        seconds, ticks = array("d"), array("i")
        for frame in self._frames:
            gap = clock.advance(frame.seconds)
            seconds.append(frame.seconds)
            ticks.append(clock.tick)
            if self._steps:
                self._steps.push(frame, clock.tick)
            yield frame, clock.tick, gap
        clock.advance(frame.until)
        seconds.append(frame.until)
        ticks.append(max(clock.tick, ticks[-1] + 1))
        if self._steps:
            self._steps.finish(ticks[-1])
        self.timeline = Timeline(
            frame.shown.width, frame.shown.height, np.asarray(seconds), np.asarray(ticks)
        )


def analyse(
    path: Path,
    keep: Callable[[InterestPoints, float], object],
    threads: int = 1,
    steps: StepSampler | None = None,
) -> Analysis:
    """Hand `keep` the interest points a batch at a time, so that memory stays flat, and the share done."""
    reading, cutter = _Reading(path, threads, steps), ClipCutter()
    points = 0

    def hand_over() -> int:
        batch = finder.take()
        keep(batch, frame.share)
        return len(batch)

    for frame, tick, gap in reading:
        if frame.index == 0:
            size = working_size(frame.shown.width, frame.shown.height)
            scale, finder = Scaler(frame.shown, size, "gray"), PointFinder(*size)
        cutter.push(frame)
        if gap is not None:
            finder.push(scale(frame.stored), tick, gap)
        if (frame.index + 1) % _BATCH_FRAMES == 0:
            points += hand_over()
    finder.finish()
    points += hand_over()
    return Analysis(reading.timeline, cutter.clips(), points)


def analyse_steps(
    path: Path,
    embedder: Embedder | None,
    keep: Callable[[Steps], object],
    on_share: Callable[[float], object],
    threads: int = 1,
) -> Timeline:
    """The learned detector's streams alone."""
    reading = _Reading(path, threads, StepSampler(embedder, keep))
    for frame, _, _ in reading:
        on_share(frame.share)
    return reading.timeline


def step_features(
    path: Path, embedder: Embedder | None, on_share: Callable[[float], object], threads: int
) -> tuple[Features, Timeline]:
    """All that the learned detector needs to search a file."""
    blocks: list[Steps] = []
    timeline = analyse_steps(path, embedder, blocks.append, on_share, threads)
    points, words = np.empty((0, 3), np.int32), np.empty((0, 2), np.int16)
    size = working_size(timeline.width, timeline.height)
    return Features(*size, int(timeline.ticks[-1]), points, words, Steps.joined(blocks)), timeline
