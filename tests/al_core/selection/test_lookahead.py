"""The fast look-ahead against the oracle that retrains and votes again from nothing."""

import contextlib
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from al_core.detector.hough import HoughSettings
from al_core.examples import Volume
from al_core.selection.fan_out import look_ahead
from al_core.selection.lookahead import HoughLookahead, best_hypotheses
from al_core.selection.pool import InlineWorkers, Pool
from nextclip.scoring.ray_workers import RayWorkers
from nextclip.scoring.threads import ThreadWorkers
from tests.oracles import hough as oracle
from tests.support.pools import clip_of, example_of, generated_pools, real_examples


@pytest.fixture(scope="module", params=[ThreadWorkers, RayWorkers])
def workers(request):
    with contextlib.closing(request.param(2)) as started:
        yield started


@pytest.fixture(scope="module")
def real(shared):
    examples = real_examples(shared / "actions" / "ucf24", "BasketballDunk", every=14)
    labelled = [e for e in examples if e.actions][:3] + [e for e in examples if not e.actions][::5]
    clips = [e.features for e in examples if e not in labelled]
    return labelled, clips, oracle.look_ahead(labelled, dict(enumerate(clips)), HoughSettings())


def assert_same(outlook, expected):
    hypotheses = outlook.hypotheses
    bounds = [
        tuple(row) if positive else None
        for row, positive in zip(hypotheses.bounds.tolist(), hypotheses.positive, strict=True)
    ]
    assert list(zip(hypotheses.clips.tolist(), bounds, strict=True)) == [row[:2] for row in expected]
    np.testing.assert_allclose(outlook.values, [row[2] for row in expected], rtol=0, atol=1e-9)
    assert hypotheses.clips[best_hypotheses(hypotheses.clips, outlook.values)[0]] == oracle.pick(expected)


@settings(max_examples=120)
@given(pool=generated_pools(), shard_size=st.integers(1, 7), pack_size=st.sampled_from([1, 2, 5, 4096]))
def test_generated_pools_get_the_oracles_values_and_pick(workers, pool, shard_size, pack_size):
    constants, examples, clips, unlabelled = pool
    outlook = look_ahead(
        HoughLookahead(constants), Pool(clips, workers, shard_size), examples, unlabelled, pack_size
    )
    free = {number: clip for number, clip in enumerate(clips) if unlabelled[number]}
    assert_same(outlook, oracle.look_ahead(examples, free, constants))


def test_real_clips_get_the_oracles_values_and_the_very_same_at_any_pack_or_shard_size(workers, real):
    examples, clips, expected = real
    first, *others = (
        look_ahead(
            HoughLookahead(), Pool(clips, workers, shard_size), examples, np.ones(len(clips), bool), pack_size
        )
        for shard_size, pack_size in [(64, 4096), (1, 7), (5, 1)]
    )
    assert_same(first, expected)
    assert first.hypotheses.positive.sum() > len(clips)
    assert all(other.values.tobytes() == first.values.tobytes() for other in others)


def test_more_hypotheses_than_a_block_and_larger_counts_than_the_table_agree_too():
    rng = np.random.default_rng(0)
    constants = HoughSettings(vocabulary_size=4, top_words=2, bin_size=(80, 60, 45))
    counts = [400, 400, 400, *[6] * 80]
    clips = [clip_of(rng.integers(0, (160, 120, 90), (n, 3)), rng.integers(0, 4, (n, 2))) for n in counts]
    examples = [example_of(clips.pop(0), Volume(0, 90)), example_of(clips.pop(0), Volume(10, 80))]
    outlook = look_ahead(
        HoughLookahead(constants), Pool(clips, InlineWorkers()), examples, np.ones(len(clips), bool)
    )
    assert len(set(outlook.values)) > 128
    assert_same(outlook, oracle.look_ahead(examples, dict(enumerate(clips)), constants))


@settings(max_examples=25)
@given(generated_pools())
def test_scoring_leaves_the_master_detector_bit_for_bit_unchanged(pool):
    constants, examples, clips, unlabelled = pool
    method = HoughLookahead(constants)
    used = look_ahead(method, Pool(clips, InlineWorkers()), examples, unlabelled).detector
    assert pickle.dumps(used) == pickle.dumps(method.train(examples))


def test_a_clip_without_votes_adds_no_certainty_and_one_full_bin_adds_all():
    trained = clip_of([(10, 10, 10)], [(0, 0)])
    clips = [clip_of([], []), clip_of([(50, 50, 50)], [(0, 0)])]
    examples = [example_of(trained, Volume(5, 15, (5, 5, 15, 15)))]
    outlook = look_ahead(HoughLookahead(), Pool(clips, InlineWorkers()), examples, np.ones(2, bool))
    assert outlook.values.tolist() == [0.5, 0.5, 0.5]
