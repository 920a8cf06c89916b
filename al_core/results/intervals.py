"""Estimates with 95% intervals, and the plain ways of making one for a share."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from al_core.arrays import Floats

_TAIL = 0.025


@dataclass(frozen=True)
class Bounds:
    value: float
    low: float
    high: float

    @staticmethod
    def around(value: float, low: float, high: float) -> "Bounds":
        """With the value moved between the ends, if it is not there."""
        high = max(low, high)
        return Bounds(float(min(max(value, low), high)), float(low), float(high))

    @property
    def margin(self) -> float:
        """Half the width, as a share of the value."""
        return (self.high - self.low) / 2 / max(self.value, 1)


def effective_size(weights: Floats) -> float:
    """Kish's: the number of equally weighted cases that would say as much."""
    return float(weights.sum() ** 2 / (weights**2).sum()) if len(weights) else 0.0


def share(outcomes: Floats, weights: Floats) -> Bounds:
    """Clopper and Pearson's interval for a weighted mean of noughts and ones, at its effective size."""
    if not len(outcomes):
        return Bounds(0.5, 0.0, 1.0)
    return share_of(float(np.average(outcomes, weights=weights)), effective_size(weights))


def share_of(mean: float, size: float) -> Bounds:
    successes, failures = mean * size, (1 - mean) * size
    low = betaincinv(successes, failures + 1, _TAIL) if successes > 1e-9 else 0.0
    high = betaincinv(successes + 1, failures, 1 - _TAIL) if failures > 1e-9 else 1.0
    return Bounds.around(mean, low, high)
