"""Runs many trials, in parallel, and sums their curves up with confidence intervals."""

import contextlib
import multiprocessing
import signal
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

import numpy as np
from scipy.stats import t as student
from threadpoolctl import threadpool_limits

from al_core.arrays import Floats
from al_core.evaluation.labelled_set import LabelledVideo
from al_core.evaluation.simulation import Curve, Method, Scenario, Trial

METRICS = {
    "clip_ap": "clip AP",
    "temporal_ap_30": "temporal AP at IoU 0.3",
    "temporal_ap_50": "temporal AP at IoU 0.5",
    "overlap": "overlap (thesis 4.2)",
}


@dataclass(frozen=True)
class Study:
    videos: Sequence[LabelledVideo]
    labels: Sequence[str]
    methods: Mapping[str, Method]
    scenario: Scenario
    seeds: int = 5
    meanings: Mapping[str, Floats] = field(default_factory=dict)

    def check(self, label: str) -> None:
        """Raise `TooFewExamples` if some seed cannot simulate this label."""
        for seed in range(self.seeds):
            Trial(self.videos, label, seed, self.scenario)

    def play(self, label: str, seed: int) -> list[Curve]:
        with threadpool_limits(1):
            trial = Trial(self.videos, label, seed, self.scenario, self.meanings.get(label))
            return [trial.play(name, method) for name, method in self.methods.items()]

    def run(self, processes: int) -> Iterator[list[Curve]]:
        """Each trial's curves, in a fixed order."""
        trials = [(label, seed) for label in self.labels for seed in range(self.seeds)]
        if min(processes, len(trials)) == 1:
            yield from (self.play(*trial) for trial in trials)
            return
        context = multiprocessing.get_context("spawn")
        workers = ProcessPoolExecutor(min(processes, len(trials)), context, _receive, (self,))
        try:
            with _deaf_children():
                played = workers.map(_play, trials)
            yield from played
        finally:
            workers.shutdown(cancel_futures=True)


@contextlib.contextmanager
def _deaf_children() -> Iterator[None]:
    """Processes started within leave Ctrl-C to this one, which hears it once they are whole."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    heard: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # children inherit this
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        signal.signal(signal.SIGINT, handler)
        if heard:
            signal.raise_signal(signal.SIGINT)


_received: list[Study] = []  # in a worker: the study, sent once instead of with every trial


def _receive(study: Study) -> None:
    _received.append(study)


def _play(trial: tuple[str, int]) -> list[Curve]:
    return _received[0].play(*trial)


@dataclass(frozen=True)
class Estimate:
    mean: float
    margin: float | None
    """Half the width of the 95% confidence interval; None with one seed."""

    def __str__(self) -> str:
        return f"{self.mean:.3f}" + ("" if self.margin is None else f" ±{self.margin:.3f}")


@dataclass(frozen=True)
class CurvePoint:
    method: str
    clips: int | None
    """None: the whole pool."""
    minutes: float
    positives: float
    metrics: dict[str, Estimate]


def summarise(curves: Sequence[Curve]) -> list[CurvePoint]:
    """Means over labels and seeds. The labels are fixed, so only the seeds count towards the margin."""
    by_method: dict[str, list[Curve]] = defaultdict(list)
    for curve in curves:
        by_method[curve.method].append(curve)
    return [
        CurvePoint(
            method,
            first.clips,
            _estimate(runs, at, "minutes").mean,
            _estimate(runs, at, "positives").mean,
            {metric: _estimate(runs, at, metric) for metric in METRICS},
        )
        for method, runs in by_method.items()
        for at, first in enumerate(runs[0].measurements)
    ]


def _estimate(runs: Sequence[Curve], at: int, quantity: str) -> Estimate:
    by_label: dict[str, list[float]] = defaultdict(list)
    for run in runs:
        by_label[run.label].append(getattr(run.measurements[at], quantity))
    values = np.array(list(by_label.values()))
    labels, seeds = values.shape
    if seeds == 1:
        return Estimate(float(values.mean()), None)
    error = np.sqrt(values.var(axis=1, ddof=1).mean() / values.size)
    return Estimate(float(values.mean()), float(student.ppf(0.975, labels * (seeds - 1)) * error))
