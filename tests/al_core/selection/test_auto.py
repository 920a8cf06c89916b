from dataclasses import replace

import numpy as np
import pytest

from al_core.detector.constants import NOISE
from al_core.detector.learned import LearnedDetector
from al_core.selection.auto import auto
from al_core.selection.scan import Chosen, reader_of, rows_of, scan_once
from al_core.selection.similar import most_like
from al_core.selection.strategies import STRATEGIES, load_strategy
from al_core.selection.variance_lookahead import look_ahead
from nextclip.scoring.threads import ThreadWorkers
from tests.support.step_pools import SIGNS, WIDTH, example, planted, round_of, state, video

STARTED = [0, 6, 12, 1, 2, 3]


@pytest.fixture(scope="module")
def pool():
    return planted(np.random.default_rng(0), strength=0.35)


def picked(round_):
    return [pick.clip for pick in auto(round_)]


def test_each_value_is_the_variance_that_training_again_would_remove(pool):
    label, clips = state(*pool, STARTED), round_of(pool[0]).pool

    (outlook,) = look_ahead(clips, [label], np.zeros(60, bool), 1)

    detector = label.detector(clips)
    spans = scan_once(clips, [detector])[0].spans[outlook.clips]
    rows = rows_of(clips, [Chosen(reader_of(detector.voter), outlook.clips, spans)])[0].astype(float)
    covariance = detector.voter.times_covariance(np.eye(rows.shape[1]))
    for index in np.argsort(-outlook.values)[:20:7]:
        after = np.linalg.inv(np.linalg.inv(covariance) + np.outer(rows[index], rows[index]) / NOISE)
        removed = np.diag(rows @ (covariance - after) @ rows.T)
        assert outlook.values[index] == pytest.approx(removed @ outlook.appeal, abs=1e-8)


def test_the_values_and_ranking_do_not_depend_on_how_the_work_is_divided(pool):
    workers = ThreadWorkers(2)
    whole = round_of(pool[0], state(*pool, STARTED), depth=20)
    divided = round_of(pool[0], state(*pool, STARTED), depth=20, workers=workers, shard_size=7)

    values = [look_ahead(r.pool, r.labels, r.leased, 20)[0].values for r in (whole, divided)]

    assert values[0] == pytest.approx(values[1], abs=1e-9)
    assert picked(whole) == picked(divided)
    workers.close()


@pytest.mark.parametrize("name", STRATEGIES)
@pytest.mark.parametrize(
    "labelled",
    [[], [1, 2], [0], [0, 6, 12], STARTED],
    ids=["none", "negatives", "one positive", "positives", "both"],
)
def test_every_strategy_ranks_each_unlabelled_clip_once_with_a_reason(pool, name, labelled):
    picks = load_strategy(name)(round_of(pool[0], state(*pool, labelled), depth=99, leased=[5]))

    assert sorted(pick.clip for pick in picks) == sorted(set(range(60)) - set(labelled))
    assert all(pick.reason.endswith(".") for pick in picks)


def test_one_positive_leads_to_more():
    clips, spans = planted(np.random.default_rng(1))

    assert all(spans[clip] for clip in picked(round_of(clips, state(clips, spans, [0]), depth=4)))


def test_the_name_leads_to_the_first_positives():
    clips, spans = planted(np.random.default_rng(1), every=20, strength=2)

    first, *_ = auto(round_of(clips, state(clips, spans, [], meaning=SIGNS[0, :WIDTH])))

    assert spans[first.clip]
    assert "no examples yet" in first.reason


@pytest.mark.parametrize("labelled", [[], [0], STARTED], ids=["cold", "one positive", "started"])
def test_copies_are_not_handed_out_together_nor_beside_a_leased_one(pool, labelled):
    clips, spans = [replace(clip) for clip in pool[0] * 3], pool[1] * 3
    label = state(clips, spans, labelled)

    batch = [clip % 60 for clip in picked(round_of(clips, label))]
    later = [clip % 60 for clip in picked(round_of(clips, label, leased=[batch[0] + 60]))]

    assert len(set(batch)) == 8
    assert not set(batch) & set(labelled)
    assert batch[0] not in later


def test_labels_that_contradict_each_other_leave_the_rest_of_the_ranking_sound():
    clips, spans = planted(np.random.default_rng(1))
    label = state(clips, spans, STARTED)
    torn = [*label.examples, example(replace(clips[0]))]
    round_ = round_of(clips, replace(label, examples=torn))

    detector = LearnedDetector.train(round_.pool.space, torn)

    assert len(picked(round_)) == 8
    assert detector.detect(clips[18])[0].score > 0.5 > detector.detect(clips[19])[0].score


def test_one_pass_serves_every_label():
    rng = np.random.default_rng(3)
    clips = [video(rng, at=(4, 8) if index % 10 < 2 else None, kind=index % 10) for index in range(60)]
    spans = [[(4, 8) if index % 10 == kind else None for index in range(60)] for kind in range(2)]
    labels = [state(clips, spans[kind], [0, 1, 2], name) for kind, name in enumerate(["jump", "fall"])]

    picks = auto(round_of(clips, *labels, state(clips, [None] * 60, [0, 1, 2], "wave"), depth=12))

    assert len({pick.clip for pick in picks}) == 12
    for kind, name in enumerate(["jump", "fall"]):
        assert any(name in pick.reason and pick.clip % 10 == kind for pick in picks)
    assert any("'wave' has no examples yet" in pick.reason for pick in picks)


def test_more_like_this_one_finds_the_action_and_puts_copies_last():
    clips, spans = planted(np.random.default_rng(1))
    clips.append(replace(clips[0]))
    action = clips[0].between(8 * spans[0][0], 8 * spans[0][1])

    found = most_like(round_of(clips).pool, action, np.arange(61) > 0, 5)

    assert len(found) == 5 and all(clip < 60 and spans[clip] for clip in found)
