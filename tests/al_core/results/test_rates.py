"""Thresholds, recall and precision, and the bound of a best-first search."""

import numpy as np
import pytest
from scipy.stats import binomtest

from al_core.results.intervals import Bounds, share
from al_core.results.recalibration import recalibrated
from al_core.results.remaining import most_left
from al_core.results.thresholds import accuracy, choose_threshold
from al_core.results.trials import Stretch, Trial

NO_AUDIT = Trial.of(())
SCORES = np.array([0.95, 0.9, 0.8, 0.55, 0.3, 0.2, 0.05])


def trial(right, wrong, missed=0, score=0.9):
    find, action = np.array([[0, 10, score]]), np.array([[0.0, 10]])
    cases = [(find, action)] * right + [(find, action[:0])] * wrong + [(find[:0], action)] * missed
    return Trial.of(Stretch(0, 10, *case, inclusion=0.5) for case in cases)


def test_a_share_has_the_exact_interval():
    exact = binomtest(17, 20).proportion_ci()
    bounds = share(np.arange(20) < 17, np.ones(20))
    assert (bounds.value, bounds.low, bounds.high) == pytest.approx((0.85, exact.low, exact.high))


def test_a_repeat_is_wrong_and_what_only_dips_into_a_stretch_is_not_counted():
    finds = np.array([[10, 40, 0.9], [12, 42, 0.8], [60, 80, 0.7], [95, 130, 0.6]])
    judged = Trial.of([Stretch(0, 100, finds, np.array([[10.0, 40], [60, 80], [45, 55], [96, 130]]))])
    assert (judged.right.tolist(), judged.found_at.tolist()) == ([1, 0, 1], [0.9, 0.7, -1])
    assert judged.average_precision().value == pytest.approx((1 + 2 / 3) / 3)
    assert (judged.recall(0.75).value, judged.precision(0.75).value) == pytest.approx((1 / 3, 1 / 2))


def test_the_threshold_follows_the_aim_and_the_audit():
    assert choose_threshold(SCORES, 0, NO_AUDIT) == 0.55
    assert choose_threshold(SCORES, 0, NO_AUDIT, recall=0.95) == 0.2
    assert choose_threshold(SCORES, 0, NO_AUDIT, precision=0.9) == 0.9
    assert choose_threshold(SCORES[4:], 20, NO_AUDIT) > 0.3
    assert choose_threshold(SCORES, 20, trial(0, 30, score=0.6)) > 0.55
    assert choose_threshold(SCORES[:0], 0, NO_AUDIT, recall=0.9) > 0.5


def test_recalibration_learns_that_a_detector_knows_nothing():
    rng = np.random.default_rng(0)
    tried = rng.choice([1e-4, 0.99], 2000)
    assert recalibrated(np.array([1e-4, 0.99]), tried, rng.random(2000) < 0.2) == pytest.approx(0.2, abs=0.03)


def test_the_lists_rates_rest_on_the_audit_and_not_on_the_scores():
    listed, count = np.full(100, 0.9), Bounds(110, 90, 130)
    untested = accuracy(10, listed, 0.5, count, NO_AUDIT)
    assert (untested.precision.low, untested.recall.low) == pytest.approx((10 / 110, 10 / 130))
    good, bad = (accuracy(10, listed, 0.5, count, trial(*case)) for case in ((40, 0), (4, 36)))
    assert good.precision.low > 0.85 and good.recall.low > 0.7 and good.false_alarms.low == 0
    assert bad.precision.high < 0.4 and bad.false_alarms.low > 65


def test_the_bound_on_what_is_left_holds_even_for_a_search_in_random_order():
    rng = np.random.default_rng(0)
    wrong = 0
    for _ in range(200):
        answers = rng.permutation(np.arange(300) < 25).astype(float)
        claims = (n for n in range(10, 301, 5) if most_left(answers[:n], 300 - n) <= answers[:n].sum() / 19)
        wrong += answers[: next(claims)].sum() < 0.95 * 25
    assert wrong <= 10
    assert most_left(np.ones(5), 100) > 100 and most_left(np.r_[np.ones(5), np.zeros(100)], 100) == 5
