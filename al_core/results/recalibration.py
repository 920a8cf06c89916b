"""Corrects the detector's chances by what was found in footage that it had not learned from."""

import numpy as np
from scipy.special import expit, logit

from al_core.arrays import Floats

_EDGE = 1e-5
_PRIOR = np.array([0.0, 1.0])
_PRIOR_PRECISION = np.diag([1.0, 4.0])  # a shift of 1 in the odds, or of 0.5 in their slope, is no surprise


def recalibrated(chances: Floats, tried: Floats, outcomes: Floats) -> Floats:
    """Platt's curve through `outcomes` (0 to 1) against the chances `tried`, held near no change at all."""
    if not len(tried):
        return chances
    rows = np.column_stack([np.ones(len(tried)), _odds(tried)])
    curve = _PRIOR.copy()
    for _ in range(30):
        fitted = expit(rows @ curve)
        slope = rows.T @ (outcomes - fitted) - _PRIOR_PRECISION @ (curve - _PRIOR)
        step = np.linalg.solve((rows.T * (fitted * (1 - fitted))) @ rows + _PRIOR_PRECISION, slope)
        reach = np.abs(rows @ step).max()
        curve += step / max(reach / 3, 1)  # Newton's steps overshoot where the curve is flat
        if reach < 0.02:
            break
    return np.asarray(expit(curve[0] + max(curve[1], 0.01) * _odds(chances)))


def _odds(chances: Floats) -> Floats:
    return np.asarray(logit(np.clip(chances, _EDGE, 1 - _EDGE)))
