"""Turns a score into the chance that the action is there."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit, softmax

from al_core.arrays import Bools, Floats
from al_core.detector.constants import CurvePrior

# Every curve that is considered, in standard deviations of the prior. All rise, so labels that contradict
# each other cannot turn scores over.
_SLOPES, _MIDDLES = (axis.ravel() for axis in np.meshgrid(np.linspace(-6, 2.5, 18), np.linspace(-7, 8, 31)))
_PRIOR = -0.5 * (_SLOPES**2 + _MIDDLES**2)


@dataclass(frozen=True)
class Calibration:
    slope: float
    middle: float
    """The score whose chance is one half."""

    @staticmethod
    def fit(scores: Floats, positive: Bools, prior: CurvePrior) -> "Calibration":
        """Platt's logistic curve, as a posterior mean: it stays near the usual one while labels are few."""
        log_slopes = np.log(prior.slope) + prior.slope_spread * _SLOPES
        middles = prior.middle - prior.early * np.exp(-len(scores) / 12) + prior.middle_spread * _MIDDLES
        belief = _PRIOR
        if positive.sum() > 1:  # a lone positive, once left out, has nothing to be found by
            margins = np.where(positive, 1, -1) * (scores - middles[:, None])
            belief = belief + log_expit(np.exp(log_slopes)[:, None] * margins).sum(axis=1)
        weights = softmax(belief)
        return Calibration(float(np.exp(weights @ log_slopes)), float(weights @ middles))

    def log_odds(self, scores: Floats) -> Floats:
        return np.asarray(self.slope * (np.asarray(scores, np.float64) - self.middle))

    def __call__(self, scores: Floats) -> Floats:
        return np.asarray(expit(self.log_odds(scores)))
