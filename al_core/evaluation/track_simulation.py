"""Plays a simulated annotator against a way of tracking, and counts the wrong frames after each click."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from al_core.tracking.boxes import Box, KeyFrames, Path, as_box, visible, wrong_frames
from al_core.tracking.estimate import Tracker

AIM = 0.05
"""A track is right enough with this share of wrong frames."""
REPORTED = (3, 5, 9)
LADDER = (1, 2, 3, 4, 5, 6, 7, *(step * 2**power + 1 for power in range(1, 16) for step in (4, 5, 6)))
"""The click counts at which every method is measured: 1 to 7, 9, 11, 13, 17, 21, 25, 33 and so on."""


@dataclass(frozen=True)
class Stop:
    """The state of a track when the stopping rule ended it."""

    clicks: int
    wrong: float
    estimated: float


@dataclass(frozen=True)
class Run:
    wrong: dict[int, float]
    """The share of wrong frames by click count: up to the last reported count, and on until it meets AIM."""
    stop: Stop | None = None

    @property
    def needed(self) -> int | None:
        """The fewest clicks that met the aim, if any did."""
        return min((clicks for clicks, share in self.wrong.items() if share <= AIM), default=None)


def noisy(truth: Path, noise: float, rng: np.random.Generator) -> Path:
    """What would be drawn on each frame: each edge is off with a spread of `noise` times the side."""
    low, high = np.clip(rng.normal(0, noise, (2, len(truth), 2)), -0.4, 0.4) * truth[:, 2:]
    return np.column_stack([truth[:, :2] + low, truth[:, 2:] + high - low])


def even_clicks(drawn: Path, count: int) -> dict[int, Box | None]:
    """From the first frame that shows the object to the last frame."""
    frames = np.linspace(visible(drawn).argmax(), len(drawn) - 1, count).round().astype(int)
    return {frame: as_box(drawn[frame]) for frame in frames.tolist()}


def play_evenly(fill: Callable[[KeyFrames], Path], truth: Path, drawn: Path, most_clicks: int) -> Run:
    """For each count, the clicks are spaced anew."""
    run = Run({})
    for clicks in LADDER:
        if clicks > most_clicks or (clicks > max(REPORTED) and run.needed):
            break
        run.wrong[clicks] = float(wrong_frames(fill(even_clicks(drawn, clicks)), truth).mean())
        if clicks >= max(len(truth), *REPORTED):
            break
    return run


def play_actively(tracker: Tracker, truth: Path, drawn: Path, most_clicks: int) -> Run:
    """After the first click, each goes where the tracker asks."""
    keys, run, stop = even_clicks(drawn, 1), Run({}), None
    for clicks in range(1, most_clicks + 1):
        estimate = tracker.estimate(keys)
        share = float(wrong_frames(estimate.path, truth).mean())
        if clicks in LADDER and (clicks <= max(REPORTED) or not run.needed):
            run.wrong[clicks] = share
        if stop is None and estimate.next_frame() is None:
            stop = Stop(clicks, share, estimate.wrong_share)
        if stop and run.needed and clicks >= max(REPORTED):
            break
        if (frame := estimate.next_frame(force=True)) is not None:
            keys = {**keys, frame: as_box(drawn[frame])}
    return Run(run.wrong, stop)


@dataclass(frozen=True)
class Stopping:
    stopped: int
    """The tracks on which the rule said stop."""
    right: int
    """Those of them that met the aim."""
    timely: int
    """Those of them that took at most twice the clicks that were needed."""
    median_clicks: float


@dataclass(frozen=True)
class Summary:
    tracks: int
    wrong: dict[int, float]
    """The mean over tracks, by click count."""
    needed: float | None
    """The median over tracks. None if half of them or more never met the aim."""
    stopping: Stopping | None


def summarise(runs: Sequence[Run]) -> Summary:
    counts = [clicks for clicks in LADDER if all(clicks in run.wrong for run in runs)]
    wrong = {clicks: float(np.mean([run.wrong[clicks] for run in runs])) for clicks in counts}
    needed = float(np.median([run.needed or np.inf for run in runs]))
    stops = [(run.stop, run.needed or np.inf) for run in runs if run.stop]
    stopping = None
    if stops:
        right = sum(stop.wrong <= AIM for stop, _ in stops)
        timely = sum(stop.clicks <= 2 * least for stop, least in stops)
        stopping = Stopping(len(stops), right, timely, float(np.median([stop.clicks for stop, _ in stops])))
    return Summary(len(runs), wrong, needed if np.isfinite(needed) else None, stopping)
