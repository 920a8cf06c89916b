"""One pass over a file gives everything that indexing keeps: its timeline, its clips and its points."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from al_core.features.interest_points import InterestPoints
from al_core.features.point_finder import PointFinder
from al_core.features.working_scale import WorkingClock, working_size
from nextclip.media.decoding import Scaler, frames
from nextclip.media.shots import ClipCutter
from nextclip.model.timeline import Timeline

_BATCH_FRAMES = 300


@dataclass(frozen=True)
class Analysis:
    timeline: Timeline
    clips: list[tuple[int, int]]
    """Half-open spans of frames."""
    points: int


def analyse(path: Path, keep: Callable[[InterestPoints, float], object], threads: int = 1) -> Analysis:
    """Hand `keep` the interest points a batch at a time, so that memory stays flat, and the share done."""
    clock, cutter = WorkingClock(), ClipCutter()
    seconds, ticks = array("d"), array("i")
    points = 0

    def hand_over() -> int:
        batch = finder.take()
        keep(batch, frame.share)
        return len(batch)

    for frame in frames(path, threads):
        if frame.index == 0:
            size = working_size(frame.shown.width, frame.shown.height)
            scale, finder = Scaler(frame.shown, size, "gray"), PointFinder(*size)
        gap = clock.advance(frame.seconds)
        seconds.append(frame.seconds)
        ticks.append(clock.tick)
        cutter.push(frame)
        if gap is not None:
            finder.push(scale(frame.stored), clock.tick, gap)
        if (frame.index + 1) % _BATCH_FRAMES == 0:
            points += hand_over()
    finder.finish()
    points += hand_over()
    clock.advance(frame.until)
    seconds.append(frame.until)
    ticks.append(max(clock.tick, ticks[-1] + 1))
    timeline = Timeline(frame.shown.width, frame.shown.height, np.asarray(seconds), np.asarray(ticks))
    return Analysis(timeline, cutter.clips(), points)
