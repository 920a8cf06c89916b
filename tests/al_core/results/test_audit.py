"""An audit's intervals hold, whatever the detector and the user do."""

import numpy as np
import pytest

from al_core.evaluation.audits import Footage, SimulatedAudit
from al_core.results.audit import COUNT, UPPER
from al_core.results.audit_plan import draw_round

CLIPS, RUNS = 400, 60


def footage(detector, rng):
    counts = rng.poisson(0.12, CLIPS).astype(float)
    known = counts * (np.arange(CLIPS) % 2 if detector == "blind to half" else 1)
    chances = {
        "good": 0.005 + 0.9 * known,
        "blind to half": 1e-5 + known,
        "shuffled": rng.permutation(0.005 + 0.9 * known),
        "backwards": np.where(counts, 1e-4, 0.9),
    }[detector]
    truth = np.array([counts, counts * rng.uniform(0.5, 3, CLIPS)])
    return Footage(truth, np.full(CLIPS, 10.0), np.array([chances, 2 * chances]))


def always_holds(audit, rounds, before_each=lambda: None):
    for _ in range(rounds):
        before_each()
        audit.play_round()
        if not all(
            b.low - 1e-6 <= true <= b.high + 1e-6
            for b, true in zip(audit.totals(), audit.truth(), strict=True)
        ):
            return False
    return True


@pytest.mark.parametrize("detector", ["good", "blind to half", "shuffled", "backwards"])
def test_they_hold_at_every_look(detector):
    rng = np.random.default_rng(0)
    held = [always_holds(SimulatedAudit(footage(detector, rng), rng), 16) for _ in range(RUNS)]
    assert np.mean(held) >= 0.93


def test_they_hold_if_only_clips_with_the_action_are_skipped():
    rng = np.random.default_rng(1)
    held = []
    for _ in range(RUNS):
        pool = footage("shuffled", rng)
        held.append(
            always_holds(SimulatedAudit(pool, rng, hard=pool.truth[COUNT] > 0.5 + rng.random(CLIPS)), 14)
        )
    assert np.mean(held) >= 0.93


def test_they_hold_while_footage_comes_and_the_likeliest_clips_are_labelled_on_the_side():
    rng = np.random.default_rng(2)
    held = []
    for _ in range(RUNS):
        pool = footage("blind to half", rng)
        pool.truth[:, 200:] *= 2  # later nights are busier
        audit = SimulatedAudit(pool, rng, size=120)

        def meddle(audit=audit, pool=pool):
            audit.grow(25)
            audit.watch(np.argsort(-(pool.expected[COUNT] * ~audit.watched)[: audit.size])[:2])

        held.append(always_holds(audit, 16, meddle))
    assert np.mean(held) >= 0.93


def test_a_good_detector_narrows_them_sooner_than_none():
    def watched_for_a_fifth(detector):
        rng = np.random.default_rng(3)
        audit = SimulatedAudit(footage(detector, rng), rng)
        while audit.play_round() and audit.totals()[COUNT].margin > 0.2:
            pass
        return audit.watched.mean()

    assert watched_for_a_fifth("good") < 0.75 * watched_for_a_fifth("shuffled") < 0.75


def test_the_stored_chances_are_those_of_the_draws_and_none_is_nought():
    rng = np.random.default_rng(4)
    audit = SimulatedAudit(footage("blind to half", rng), rng, size=10).audit
    rounds = [draw_round([audit], audit.clips.open, 1, rng)[0] for _ in range(1500)]
    stated = rounds[0].boosts / rounds[0].boosts.sum()
    assert stated.min() > 0.03 and stated.max() > 3 * stated.min()
    assert np.bincount([each.drawn[0] for each in rounds]) / len(rounds) == pytest.approx(stated, abs=0.04)
    assert rounds[0].chances()[0] == pytest.approx(stated[rounds[0].drawn[0]])


def test_new_footage_catches_up():
    rng = np.random.default_rng(5)
    audit = SimulatedAudit(footage("good", rng), rng, size=200)
    for _ in range(6):
        audit.play_round()
    audit.grow(200)
    for _ in range(8):
        audit.play_round()
    credit = audit.audit.credit[COUNT, UPPER][~audit.watched]
    assert credit.min() > 0.9 * credit.max()
