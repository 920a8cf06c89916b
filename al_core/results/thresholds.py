"""Which of the detector's finds join the list of events, and how good that list is."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaln, gammaln

from al_core.arrays import Floats
from al_core.results.intervals import Bounds, effective_size
from al_core.results.recalibration import recalibrated
from al_core.results.trials import Trial


def choose_threshold(
    scores: Floats, known: int, audited: Trial, recall: float | None = None, precision: float | None = None
) -> float:
    """The least score to list, beside `known` actions that people have marked.

    It is the one with the best expected F1, unless a `recall` or a `precision` of the list is asked for.
    """
    scores = np.sort(scores)[::-1]
    chances = recalibrated(scores, audited.chances, audited.right)
    right, listed = known + np.r_[0, np.cumsum(chances)], known + np.arange(len(scores) + 1)
    if recall is not None:
        count = int(np.argmax(right >= recall * right[-1]))
    elif precision is not None:
        count = int(np.flatnonzero(right >= precision * listed)[-1])
    else:
        count = int(np.argmax(right / np.maximum(listed + right[-1], 1e-9)))
    if count:
        return float(scores[count - 1])
    return float(np.nextafter(max(scores.max(initial=0), 0.5), 2))


@dataclass(frozen=True)
class Accuracy:
    """Of the whole list: people's events, which are taken to be right, and the detector's."""

    recall: Bounds
    precision: Bounds
    false_alarms: Bounds


def accuracy(known: int, listed: Floats, threshold: float, count: Bounds, audited: Trial) -> Accuracy:
    """`listed` are the scores of the detector's events, and `count` is of all actions in the pool."""
    unseen = Bounds(*(max(end - known, 0) for end in (count.value, count.low, count.high)))
    fewest, most = _right_among(len(listed), threshold, audited)
    likely = recalibrated(listed, audited.chances, audited.right).sum()
    right = Bounds.around(min(likely, unseen.value), min(fewest, unseen.high), min(most, unseen.high))

    def ratio(found: float, total: float) -> float:
        return min((known + found) / (known + total), 1) if known + total else 1.0

    return Accuracy(
        Bounds.around(
            ratio(right.value, unseen.value), ratio(right.low, unseen.high), ratio(right.high, unseen.low)
        ),
        Bounds.around(*(ratio(end, len(listed)) for end in (right.value, right.low, right.high))),
        Bounds.around(*(len(listed) - end for end in (right.value, right.high, right.low))),
    )


def _right_among(count: int, threshold: float, audited: Trial) -> tuple[int, int]:
    """The 95% prediction interval for how many of so many finds are right, from those that were audited.

    An audited find is weighted by the odds that one like it is still unwatched.
    """
    alike = audited.chances >= threshold
    if not count or not alike.any():
        return 0, count
    weights = 1 / audited.find_inclusion[alike] - 1 + 1e-9
    size = effective_size(weights)
    right = size * float(np.average(audited.right[alike], weights=weights))
    return _fewest(count, right, size - right), count - _fewest(count, size - right, right)


def _fewest(count: int, successes: float, failures: float) -> int:
    """The 2.5% point of a beta-binomial, with the next case taken to be a failure."""
    if successes < 1e-6:
        return 0
    taken = np.arange(count + 1)
    logs = (
        betaln(taken + successes, count - taken + failures + 1)
        - gammaln(taken + 1)
        - gammaln(count - taken + 1)
    )
    cumulative = np.cumsum(np.exp(logs - logs.max()))
    return int(np.searchsorted(cumulative, 0.025 * cumulative[-1]))
