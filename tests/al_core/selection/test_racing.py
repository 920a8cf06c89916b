import numpy as np
import pytest

from al_core.detector.hough import HoughSettings
from al_core.examples import Volume
from al_core.selection.fan_out import look_ahead
from al_core.selection.lookahead import HoughLookahead, lookahead
from al_core.selection.pool import InlineWorkers, Pool
from al_core.selection.racing import FINALISTS, race
from al_core.selection.round import LabelState, Round
from tests.support.pools import clip_of, example_of

METHOD = HoughLookahead(HoughSettings(vocabulary_size=60, top_words=10))


@pytest.fixture(scope="module")
def problem():
    rng = np.random.default_rng(0)
    clips = [
        clip_of(rng.integers(0, (160, 120, 90), (60, 3)), rng.integers(0, 60, (60, 2))) for _ in range(402)
    ]
    examples = [example_of(clips.pop(), Volume(20, 70)), example_of(clips.pop())]
    return Pool(clips, InlineWorkers()), examples, rng.random(len(clips)) < 0.9


def test_the_finalists_get_their_exact_values_and_the_winner_is_among_the_best(problem):
    exact = look_ahead(METHOD, *problem).values
    raced = race(METHOD, *problem, np.random.default_rng(0))
    finalists = np.flatnonzero(raced.heats == raced.heats.max())
    assert len(finalists) == FINALISTS
    np.testing.assert_allclose(raced.values[finalists], exact[finalists], rtol=0, atol=1e-12)
    assert exact[finalists].max() >= np.quantile(exact, 0.99)


def test_a_ranking_says_whether_it_is_exact_and_is_whole_either_way(problem, monkeypatch):
    pool, examples, unlabelled = problem
    round_ = Round(pool, [LabelState("x", examples, unlabelled)], ~unlabelled, 500, np.random.default_rng(0))
    exact = lookahead(round_, METHOD)
    monkeypatch.setattr("al_core.selection.lookahead.LARGEST_EXACT_POOL", 100)
    raced = lookahead(round_, METHOD)
    assert ({pick.exact for pick in exact}, {pick.exact for pick in raced}) == ({True}, {False})
    assert sorted(pick.clip for pick in raced) == np.flatnonzero(unlabelled).tolist()
