"""What a simulation can compare: a strategy, and the detector that its labels train."""

from collections.abc import Callable
from functools import partial

from al_core.detector.hough import HoughDetector, HoughSettings
from al_core.evaluation.measures import Judge
from al_core.evaluation.simulation import Method, Trial
from al_core.evaluation.thesis_baselines import (
    active_classifier,
    active_entropy,
    on_dense_intervals,
    on_true_intervals,
)
from al_core.selection.pool import Pool
from al_core.selection.round import LabelState, Strategy
from al_core.selection.strategies import load_strategy


def _learned(pool: Pool, label: LabelState) -> Judge:
    return Judge(label.detector(pool).detect)


def _hough(pool: Pool, label: LabelState) -> Judge:
    return Judge(HoughDetector.train(label.examples, HoughSettings()).detect)


def _as_is(strategy: Strategy, trial: Trial) -> Strategy:
    return strategy


def _plain(strategy: Strategy, train: Callable[[Pool, LabelState], Judge]) -> Method:
    return Method(partial(_as_is, strategy), train)


METHODS = {
    "auto": _plain(load_strategy("auto"), _learned),
    "random": _plain(load_strategy("random"), _learned),
    # Thesis 4.3, all on its Hough detector.
    "lookahead": _plain(load_strategy("lookahead"), _hough),
    "passive": _plain(load_strategy("random"), _hough),
    "active-classifier": _plain(active_classifier, _hough),
    "active-entropy": _plain(active_entropy, _hough),
    "lookahead-mean-shift": Method(on_dense_intervals, _hough),
    "lookahead-true": Method(on_true_intervals, _hough),
}
