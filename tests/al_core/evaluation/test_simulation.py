from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from al_core.evaluation.detection_metrics import average_precision, overlap, temporal_ap, thesis_overlap
from al_core.evaluation.labelled_set import LabelledVideo, TooFewExamples, split_by_group, stitched
from al_core.evaluation.learning_curves import Study, summarise
from al_core.evaluation.measures import Judge, measure
from al_core.evaluation.methods import METHODS
from al_core.evaluation.simulation import Method, Scenario, Trial
from al_core.examples import Found, Volume
from al_core.ranking import roc_auc
from tests.support.step_pools import planted, volume


@pytest.fixture(scope="module")
def videos():
    clips, spans = planted(np.random.default_rng(0), 126, every=5, strength=0.3)
    return [
        LabelledVideo(clip, [(0, clip.length)], f"g{index % 9}", {"jump": (volume(span),)} if span else {})
        for index, (clip, span) in enumerate(zip(clips, spans, strict=True))
    ]


def test_average_precision_agrees_with_scikit_learn_ties_included():
    rng = np.random.default_rng(0)
    scores, hits = rng.integers(0, 9, 80).astype(float), rng.random(80) < 0.3

    assert average_precision(scores, hits, hits.sum()) == pytest.approx(average_precision_score(hits, scores))
    assert roc_auc(scores, hits) == pytest.approx(roc_auc_score(hits, scores))


def test_temporal_ap_counts_a_repeat_as_false_and_a_missed_action_as_zero():
    truth = [[Volume(0, 10), Volume(50, 60)], [Volume(0, 10)]]
    found = [[Found(Volume(0, 10), 0.9), Found(Volume(1, 10), 0.8)], [Found(Volume(0, 4), 0.7)]]

    assert temporal_ap(found, truth, 0.3) == pytest.approx((1 + 2 / 3) / 3)
    assert temporal_ap(found, truth, 0.5) == pytest.approx(1 / 3)


def test_the_thesis_overlap_takes_three_detections_and_ignores_less_than_an_eighth():
    found = [Found(Volume(*span), 0) for span in [(0, 5), (50, 51), (70, 71), (90, 100)]]

    assert thesis_overlap([found], [[Volume(0, 10), Volume(50, 60), Volume(90, 100)]]) == pytest.approx(
        0.5 / 3
    )
    assert overlap(Volume(0, 10, (0, 0, 4, 4)), Volume(0, 10, (2, 0, 6, 4)), boxes=True) == pytest.approx(
        1 / 3
    )


def test_a_split_keeps_groups_apart_and_thins_only_the_pool(videos):
    whole, thin = (
        split_by_group(videos, ["jump"], 2, share, np.random.default_rng(0)) for share in (None, 0.08)
    )

    assert not {v.group for v in whole.pool} & {v.group for v in whole.test}
    assert len(whole.pool) == 2 * len(whole.test) and thin.test == whole.test
    assert np.mean([bool(v.actions) for v in thin.pool]) == pytest.approx(0.08, abs=0.01)
    with pytest.raises(TooFewExamples, match="'fall' cannot be simulated"):
        split_by_group(videos, ["fall"], 2, None, np.random.default_rng(0))


def test_stitching_moves_each_action_with_its_features(videos):
    def actions(some):
        spans = [(v, a) for v in some for a in v.actions.get("jump", ())]
        return sorted(
            (v.group, v.features.between(a.start, a.end).steps.streams["motion"].sum()) for v, a in spans
        )

    joined = stitched(videos, 3, np.random.default_rng(0))

    assert len(joined) == 45 and joined[0].features.length == 3 * 128
    assert actions(joined) == actions(videos)


@pytest.mark.parametrize(("noise", "marked"), [(0, 0.2), (1, 0.8)])
def test_noise_turns_answers_over(videos, noise, marked):
    seen = []
    spy = Method(METHODS["random"].strategy, lambda _, label: seen.append(label) or Judge(lambda _: []))

    Trial(videos, ["jump"], 0, Scenario((0,), noise=noise)).play("spy", spy)

    assert [bool(example.actions) for example in seen[0].examples] == [True, True, False, False]
    assert np.mean([bool(example.actions) for example in seen[1].examples]) == pytest.approx(marked, abs=0.06)


def test_methods_start_alike_and_auto_finds_more_positives_than_random(videos):
    study = Study(
        videos, ["jump"], {name: METHODS[name] for name in ("auto", "random")}, Scenario((0, 10)), 3
    )

    points = {
        (p.method, p.checkpoint): p for p in summarise([curve for trial in study.run(1) for curve in trial])
    }

    assert points["auto", 0].metrics == points["random", 0].metrics
    assert points["auto", 10].minutes == pytest.approx(10 * 128 / 1800)
    assert points["auto", 10].positives > 1.5 * points["random", 10].positives
    assert points["auto", 10].metrics["temporal_ap_50"].mean > 0.9


def test_frames_boxes_and_counts_are_measured_from_the_detections(videos):
    shown = replace(videos[0], actions={"jump": (Volume(0, 64, (0, 0, 50, 50)),)})
    strays = ((0, 10, 10, 30, 30), (15, 10, 10, 30, 30), (16, 90, 90, 99, 99))
    found = [Found(Volume(0, 32), 0.9, strays), Found(Volume(96, 128), 0.6)]

    metrics = measure(Judge(lambda _: found), [shown], "jump")

    assert metrics["clip_ap"] is None  # no clip is without it
    assert metrics["frame_auc"] == pytest.approx(0.5 + 0.5 * 0.25)
    assert metrics["frame_ap"] == pytest.approx(0.5 + 0.5 * 0.5)
    assert (metrics["on_actor"], metrics["count_ratio"]) == pytest.approx((0.25, 1.5))


def test_recordings_that_all_hold_both_actions_are_played_together_by_the_minute():
    clips, spans = planted(np.random.default_rng(0), 45, every=1)
    videos = [
        LabelledVideo(
            clip, [(0, 128)], f"g{at}", {"jump": (volume(span, (0, 0, 9, 9)),), "rest": (Volume(120, 128),)}
        )
        for at, (clip, span) in enumerate(zip(clips, spans, strict=True))
    ]
    scenario = Scenario((0, 0.5), first=0, in_minutes=True, together=True, boxes=False)
    trial = Trial(videos, ["jump", "rest"], 0, scenario)

    jump, rest = trial.play("auto", METHODS["auto"])

    before, after, _ = jump.measurements
    assert after.clips == rest.measurements[1].clips == 7 and after.minutes == pytest.approx(0.5, abs=0.01)
    assert before.metrics["clip_ap"] is None and before.metrics["frame_auc"] == pytest.approx(0.5, abs=0.1)
    assert after.metrics["frame_auc"] > 0.95
    assert trial.states([0])[0].examples[0].actions[0].box is None
