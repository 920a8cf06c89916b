"""Turns a window's score into the chance that the action is there."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from al_core.arrays import Bools, Floats, read_only
from al_core.detector.vote_weights import BASE, Lesson, VoteWeights
from al_core.detector.windows import Blocks, Scanned, vote

_PIVOT = 0.4
_USUAL = np.array([11.0, 0.0])  # the slope, and the log-odds at the pivot
_BELIEF = np.array([2.5, 0.8]) ** -2.0
_FLATTEST = 2.0  # labels that contradict each other flatten the curve, but never turn it over


@dataclass(frozen=True)
class Calibration:
    slope: float = float(_USUAL[0])
    offset: float = float(_USUAL[1])

    @staticmethod
    def fit(scores: Floats, positive: Bools) -> "Calibration":
        """Platt's logistic curve, drawn towards the usual one while labels are few."""
        inputs = np.stack([scores - _PIVOT, np.ones(len(scores))], axis=1)
        # This bounds the curvature everywhere, so every step improves the fit (Böhning and Lindsay, 1988).
        step = np.linalg.inv(inputs.T @ inputs / 4 + np.diag(_BELIEF))
        curve = _USUAL.copy()
        for _ in range(60):
            curve += step @ ((positive - expit(inputs @ curve)) @ inputs - _BELIEF * (curve - _USUAL))
        return Calibration(max(float(curve[0]), _FLATTEST), float(curve[1]))

    def __call__(self, scores: Floats) -> Floats:
        return np.asarray(expit(self.slope * (np.asarray(scores, np.float64) - _PIVOT) + self.offset))


def held_out_scores(model: VoteWeights, lessons: Sequence[Lesson], blocks: Blocks) -> Floats:
    """Each watched clip's best score under the weights that all the other clips would give."""
    scores = np.empty(len(lessons))
    for index, lesson in enumerate(lessons):
        first, last = int(lesson.span[0]), int(np.ceil(lesson.span[1]))
        totals = lesson.video.totals
        whole = last - first == len(totals) - 1
        clip = lesson.video if whole else Scanned.of(read_only(totals[first : last + 1]), blocks)
        scores[index] = BASE + vote(clip, blocks, model.without(lesson), model.lengths).max()
    return scores
