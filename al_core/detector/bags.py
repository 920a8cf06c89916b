"""Multiple-instance learning: from spans alone, which region did it?

A step in an action is a bag of regions of which at least one shows it. A bag's log odds are the soft
maximum of its regions', and logistic regression is fitted to the bags.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from al_core.arrays import Bools, Floats, Ints, offsets
from al_core.boxes import holds, middles
from al_core.detector.region_rows import QUANTUM, RegionRows
from al_core.examples import Example
from al_core.features.step_values import STEP_TICKS

FOLDS = 3
_SOFTNESS = 0.5
_USUAL_BIAS, _BIAS_PENALTY = -2.5, 0.1
_ITERATIONS = 40
_MOST_BAGS = 1200  # of each kind


@dataclass(frozen=True)
class Bag:
    values: Ints
    """(regions, columns)."""
    positive: bool
    fold: int


def bags_of(example: Example, rows: RegionRows, allowed: Bools, folds: Sequence[int]) -> Iterator[Bag]:
    """`folds` has one for each watched stretch. Beside an action, a region is a negative only if the action
    has a box and the region lies outside it.
    """
    steps, places = len(rows.firsts) - 1, middles(rows.boxes)
    size = np.array([example.features.width, example.features.height] * 2)
    for (start, end), fold in zip(example.watched, folds, strict=True):
        watched = steps_of(start, end, steps)
        part = np.arange(rows.firsts[watched.start], rows.firsts[watched.stop])
        part = part[allowed[part]]
        step_of = np.searchsorted(rows.firsts, part, side="right") - 1
        others = np.ones(len(part), np.bool_)
        for action in (action for action in example.actions if action.start < end and start < action.end):
            inside = (action.start < (step_of + 1) * STEP_TICKS) & (step_of * STEP_TICKS < action.end)
            if action.box:
                inside &= holds(action.box / size, places[part])
            others &= ~inside
            during = steps_of(action.start, action.end, steps)
            inside &= (step_of >= during.start) & (step_of < during.stop)
            yield from (
                Bag(values, True, fold) for values in _by_step(rows.values[part[inside]], step_of[inside])
            )
        yield from (
            Bag(values, False, fold) for values in _by_step(rows.values[part[others]], step_of[others])
        )


def _by_step(values: Ints, steps: Ints) -> list[Ints]:
    return np.split(values, np.flatnonzero(np.diff(steps)) + 1) if len(steps) else []


def steps_of(start: int, end: int, steps: int) -> range:
    """The steps that lie mostly in these ticks, and at least the one that holds their middle."""
    first, last = (start + STEP_TICKS // 2) // STEP_TICKS, (end + STEP_TICKS // 2) // STEP_TICKS
    if last <= first or first >= steps:
        first = min((start + end) // 2 // STEP_TICKS, steps - 1)
    return range(first, min(max(last, first + 1), steps))


def fit_bags(bags: Sequence[Bag], penalty: float) -> tuple[Floats, Floats]:
    """Weights (1 + FOLDS, columns + 1), from all the bags and then without each fold; and their covariance.

    The last weight is the bias. The covariance is Laplace's approximation.
    """
    kinds = [[bag for bag in bags if bag.positive == positive] for positive in (True, False)]
    bags = [bag for kind in kinds for bag in kind[:: max(-(-len(kind) // _MOST_BAGS), 1)]]
    counts = np.array([len(bag.values) for bag in bags])
    starts, rows = offsets(counts)[:-1], np.concatenate([bag.values for bag in bags]) * np.float32(QUANTUM)
    positive = np.array([bag.positive for bag in bags])
    used = np.array([bag.fold for bag in bags]) != np.arange(-1, FOLDS)[:, None]
    usual = np.r_[np.zeros(rows.shape[1]), _USUAL_BIAS]
    penalties = np.r_[np.full(rows.shape[1], penalty), _BIAS_PENALTY]

    def forward(weights: Floats) -> tuple[Floats, Floats]:
        """Each bag's log odds, and each region's share in them."""
        scores = (weights[:, :-1] / _SOFTNESS).astype(np.float32) @ rows.T
        best = np.maximum.reduceat(scores, starts, axis=1)
        say = np.exp(scores - np.repeat(best, counts, axis=1))
        totals = np.add.reduceat(say, starts, axis=1)
        return _SOFTNESS * (np.log(totals) + best) + weights[:, -1:], say / np.repeat(totals, counts, axis=1)

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(1 + FOLDS, -1)
        odds, shares = forward(weights)
        errors = (expit(odds) - positive) * used
        pulls = (np.repeat(errors.astype(np.float32), counts, axis=1) * shares) @ rows
        gradient = np.column_stack([pulls, errors.sum(axis=1)]) + penalties * (weights - usual)
        misfit = (np.logaddexp(0, np.where(positive, -odds, odds)) * used).sum()
        return misfit + (penalties * (weights - usual) ** 2).sum() / 2, gradient.ravel()

    first = np.tile(usual, 1 + FOLDS)
    found = minimize(loss, first, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS})
    weights = found.x.reshape(1 + FOLDS, -1)
    odds, shares = forward(weights[:1])
    typical = np.add.reduceat(shares[0, :, None] * rows, starts)
    typical *= np.sqrt(expit(odds[0]) * expit(-odds[0]))[:, None]
    covariance = np.linalg.inv(typical.T @ typical + penalty * np.eye(rows.shape[1]))
    return weights.astype(np.float32), covariance
