"""Turns a window's score into the chance that the action is there."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit, softmax

from al_core.arrays import Bools, Floats, read_only
from al_core.detector.vote_weights import BASE, Lesson, VoteWeights
from al_core.detector.windows import Blocks, Scanned, vote

# Every curve that is considered. All rise, so labels that contradict each other cannot turn scores over.
_LOG_SLOPES, _MIDDLES = (a.ravel() for a in np.meshgrid(np.linspace(0.7, 3.7, 16), np.linspace(0.1, 0.8, 29)))
_USUAL_SLOPE, _SLOPE_DOUBT = 23.0, 0.35
_USUAL_MIDDLE, _MIDDLE_DOUBT = 0.42, 0.04
_EARLY = 0.12  # with very few labels every score is low, and so is the curve's middle


@dataclass(frozen=True)
class Calibration:
    slope: float
    middle: float
    """The score whose chance is one half."""

    @staticmethod
    def fit(scores: Floats, positive: Bools) -> "Calibration":
        """Platt's logistic curve, as a posterior mean: it stays near the usual one while labels are few."""
        usual_middle = _USUAL_MIDDLE - _EARLY * np.exp(-len(scores) / 12)
        belief = -0.5 * ((_LOG_SLOPES - np.log(_USUAL_SLOPE)) / _SLOPE_DOUBT) ** 2
        belief -= 0.5 * ((_MIDDLES - usual_middle) / _MIDDLE_DOUBT) ** 2
        if positive.sum() > 1:  # a lone positive, once left out, has nothing to be found by
            margins = np.where(positive, 1, -1) * (scores - _MIDDLES[:, None])
            belief += log_expit(np.exp(_LOG_SLOPES)[:, None] * margins).sum(axis=1)
        weights = softmax(belief)
        return Calibration(float(np.exp(weights @ _LOG_SLOPES)), float(weights @ _MIDDLES))

    def __call__(self, scores: Floats) -> Floats:
        return np.asarray(expit(self.slope * (np.asarray(scores, np.float64) - self.middle)))


def held_out_scores(model: VoteWeights, lessons: Sequence[Lesson], blocks: Blocks) -> Floats:
    """Each watched clip's best score under the weights that all the other clips would give."""
    scores = np.empty(len(lessons))
    for index, (lesson, weights) in enumerate(zip(lessons, model.without_each(lessons), strict=True)):
        first, last = int(lesson.span[0]), int(np.ceil(lesson.span[1]))
        totals = lesson.video.totals
        whole = last - first == len(totals) - 1
        clip = lesson.video if whole else Scanned.of(read_only(totals[first : last + 1]), blocks)
        scores[index] = BASE + vote(clip, blocks, weights, model.lengths).max()
    return scores
