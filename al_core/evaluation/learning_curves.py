"""Runs many trials, in parallel, and sums their curves up with confidence intervals."""

import contextlib
import math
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
from al_core.evaluation.measures import MEASURES
from al_core.evaluation.simulation import Curve, Method, Scenario, Trial


@dataclass(frozen=True)
class Study:
    videos: Sequence[LabelledVideo]
    labels: Sequence[str]
    methods: Mapping[str, Method]
    scenario: Scenario
    seeds: int = 5
    meanings: Mapping[str, Floats] = field(default_factory=dict)
    whole_pool: bool = True
    """Whether to test with the whole pool labelled, too."""

    @property
    def viewings(self) -> list[Sequence[str]]:
        """The labels that are answered for together."""
        return [self.labels] if self.scenario.together else [[label] for label in self.labels]

    def check(self, labels: Sequence[str]) -> None:
        """Raise `TooFewExamples` if some seed cannot simulate these labels."""
        for seed in range(self.seeds):
            Trial(self.videos, labels, seed, self.scenario)

    def play(self, labels: Sequence[str], seed: int) -> list[Curve]:
        with threadpool_limits(1):
            trial = Trial(self.videos, labels, seed, self.scenario, self.meanings)
            played = (trial.play(name, method, self.whole_pool) for name, method in self.methods.items())
            return [curve for curves in played for curve in curves]

    def run(self, processes: int) -> Iterator[list[Curve]]:
        """Each trial's curves, in a fixed order."""
        trials = [(labels, seed) for labels in self.viewings for seed in range(self.seeds)]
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


def _play(trial: tuple[Sequence[str], int]) -> list[Curve]:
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
    checkpoint: float | None
    """None: the whole pool."""
    clips: float
    minutes: float
    positives: float
    metrics: dict[str, Estimate]
    """Those that the set can give."""


def summarise(curves: Sequence[Curve]) -> list[CurvePoint]:
    """Means over labels and seeds. The labels are fixed, so only the seeds count towards the margin."""
    by_method: dict[str, list[Curve]] = defaultdict(list)
    for curve in curves:
        by_method[curve.method].append(curve)
    points = []
    for method, runs in by_method.items():
        for at, first in enumerate(runs[0].measurements):
            here = [run.measurements[at] for run in runs]
            costs = np.mean([(one.clips, one.minutes, one.positives) for one in here], axis=0).tolist()
            estimates = {metric: _estimate(runs, at, metric) for metric in MEASURES}
            known = {metric: estimate for metric, estimate in estimates.items() if estimate}
            points.append(CurvePoint(method, first.checkpoint, costs[0], costs[1], costs[2], known))
    return points


def _estimate(runs: Sequence[Curve], at: int, metric: str) -> Estimate | None:
    by_label: dict[str, list[float]] = defaultdict(list)
    for run in runs:
        if (value := run.measurements[at].metrics[metric]) is not None:
            by_label[run.label].append(value)
    if not by_label:
        return None
    mean = float(np.mean([np.mean(values) for values in by_label.values()]))
    if not (repeated := [values for values in by_label.values() if len(values) > 1]):
        return Estimate(mean, None)
    variance = np.mean([np.var(values, ddof=1) / len(values) for values in repeated]) / len(by_label)
    freedom = sum(len(values) - 1 for values in repeated)
    return Estimate(mean, float(student.ppf(0.975, freedom)) * math.sqrt(variance))
