"""How good a label's detector probably is, and whether more labels are worth their cost."""

from dataclasses import dataclass

import numpy as np

from al_core.arrays import Floats
from al_core.detector.learned import LearnedDetector
from al_core.selection.pool import Pool
from al_core.selection.round import LabelState
from al_core.selection.variance_lookahead import best_windows

FEWEST_POSITIVES = 3
"""With fewer, leaving one out says too little to estimate anything."""

_SURE = 0.2  # a clip whose chance is this close to 0 or 1 is decided
_FEW_UNDECIDED = 0.1  # of the positives in the pool
_FEWEST_TO_STOP = 8  # positives, and as many negatives


@dataclass(frozen=True)
class Quality:
    average_precision: float
    """Expected of the detector's ranking of clips like the pool's that it has not been trained on."""
    positives_left: float
    """Expected among the unlabelled clips."""
    undecided: int
    settled: bool
    """Whether those are few, for the number of positives."""
    enough: bool
    """Whether more labels are unlikely to help."""


def estimate_quality(pool: Pool, label: LabelState, detector: LearnedDetector) -> Quality | None:
    """Labelled clips count with their held-out score and their label, the others with their chance."""
    positives = int(detector.positive.sum())
    negatives = len(detector.positive) - positives
    if positives < FEWEST_POSITIVES or not negatives:
        return None
    scores = best_windows(pool, detector.model, label.unlabelled).scores
    chances = detector.calibration(scores)
    undecided = int((np.abs(chances - 0.5) < 0.5 - _SURE).sum())
    settled = undecided <= _FEW_UNDECIDED * (positives + chances.sum())
    return Quality(
        _expected_precision(np.r_[scores, detector.held_out], np.r_[chances, detector.positive]),
        float(chances.sum()),
        undecided,
        bool(settled),
        bool(settled and min(positives, negatives) >= _FEWEST_TO_STOP),
    )


def _expected_precision(scores: Floats, chances: Floats) -> float:
    ranked = chances[np.argsort(-scores, kind="stable")]
    precisions = (1 + np.cumsum(ranked) - ranked) / np.arange(1, len(ranked) + 1)
    return float(ranked @ precisions / ranked.sum())
