from dataclasses import replace

import numpy as np
import pytest

from al_core.detector import windows
from al_core.detector.calibration import Calibration
from al_core.detector.constants import WINDOW_CURVE
from al_core.detector.learned import LearnedDetector
from al_core.detector.pca import PCA
from al_core.detector.ridge import BASE, Ridge, TrainingRows
from al_core.detector.stored import from_arrays, to_arrays
from al_core.detector.training_rows import training_windows, usual_length
from al_core.evaluation.detection_metrics import overlap
from al_core.examples import Example, Volume
from tests.support.step_pools import example, planted, video, volume


@pytest.fixture(scope="module")
def pool():
    clips, spans = planted(np.random.default_rng(0), 200)
    return PCA.fit(clips), [example(clip, span) for clip, span in zip(clips, spans, strict=True)]


def test_votes_add_up_to_the_score_of_the_described_window(pool):
    space, examples = pool
    scanned = space.scan(examples[0].features)
    weights = np.random.default_rng(0).normal(size=(3, space.blocks.starts[-1] + 1)).astype(np.float32)

    scores = windows.vote(scanned, space.blocks, weights)

    assert scores == pytest.approx(
        windows.describe(scanned.totals, scanned.spans, space.blocks) @ weights.T, abs=1e-4
    )


def test_shapes_are_the_contrasts_that_their_names_say():
    steps = np.float32([9, 1, 1, 1, 2, 2, 8, 8, 4, 4, 0, 0])  # the window is 2 2 8 8 4 4
    totals = np.concatenate([[0], np.cumsum(steps)]).astype(np.float32)[:, None]
    plain = windows.Blocks(np.arange(5), np.zeros(5, int), np.arange(6), np.full(5, 1e4), np.full(5, 1e8))

    (row,) = windows.describe(totals, np.float32([[4, 10]]), plain)

    mean = 28 / 6
    assert row[:5] == pytest.approx([mean, 4 - 2, 8 - 3, mean - 1, mean * 2 / 3], rel=1e-4)


@pytest.mark.parametrize("count", [8, 200], ids=["fewer windows than weights", "more"])
def test_the_weights_are_those_of_ridge_regression_with_or_without_a_clip(pool, count):
    space, examples = pool[0], pool[1][:count]
    stretches = [
        TrainingRows.of(space.scan(example.features), its_windows, space.blocks, steady=False)
        for example in examples
        for its_windows in training_windows(example, usual_length(examples))
    ]

    fitted = Ridge.fit(stretches, stretches[0].rows.shape[1])

    def ridge(some):
        rows, targets, noises = (
            np.concatenate([getattr(s, part) for s in some]) for part in ("rows", "targets", "noises")
        )
        weighted = rows.T / noises
        return np.linalg.solve(weighted @ rows + np.eye(len(weighted)), weighted @ (targets - BASE))

    assert fitted.weights == pytest.approx(ridge(stretches), abs=1e-5)
    assert next(fitted.without_each(stretches)) == pytest.approx(ridge(stretches[1:]), abs=1e-5)


def test_it_finds_the_span_in_a_long_unseen_video_and_nothing_in_an_empty_one(pool):
    detector, rng = LearnedDetector.train(pool[0], pool[1][:30]), np.random.default_rng(5)

    best, second, *_ = detector.detect(video(rng, 500, at=(311, 315)))

    assert overlap(best.volume, volume((311, 315))) > 0.75
    assert best.volume.box is None
    assert best.score > 0.9 > 0.3 > second.score
    assert detector.detect(video(rng))[0].score < 0.1


def test_the_box_goes_to_what_moves_as_the_labelled_action_did(pool):
    rng = np.random.default_rng(2)
    boxed = [
        example(
            video(rng, at=(5, 9), cell=(y, x)), (5, 9), (10 * x - 10, 10 * y - 10, 10 * x + 20, 10 * y + 20)
        )
        for y, x in [(2, 8), (6, 5), (4, 3)]
    ]

    best = LearnedDetector.train(pool[0], boxed + pool[1][1:4]).detect(video(rng, at=(2, 6), cell=(7, 9)))[0]

    assert best.volume.box == pytest.approx((80, 60, 110, 90), abs=5)


def test_only_watched_frames_are_negatives_and_an_action_across_clips_is_taught_once():
    features = video(np.random.default_rng(0), 60)
    seen = Example(features, ((80, 160), (160, 240)), (Volume(140, 180),))

    taught = list(training_windows(seen, usual_length([seen])))

    assert [windows.actions for windows in taught] == [1, 0]
    assert taught[0].spans[0].tolist() == [17.5, 22.5]
    spans = np.concatenate([windows.spans for windows in taught])
    assert spans.min() >= 10 and spans.max() <= 30


@pytest.mark.parametrize("length", [1, 3, 9, 17])
def test_a_video_of_a_few_frames_can_be_labelled_and_searched(pool, length):
    short = replace(video(np.random.default_rng(0), -(-length // 8)), length=length)
    examples = [Example(short, ((0, length),), (Volume(length - 1, length),)), pool[1][1]]

    found = LearnedDetector.train(pool[0], examples).detect(short)

    assert found and all(0 <= f.volume.start < f.volume.end <= length and 0 < f.score < 1 for f in found)


def test_calibration_recovers_a_curve_and_never_turns_it_over():
    rng = np.random.default_rng(0)
    scores, true = rng.uniform(-0.2, 1, 3000), Calibration(7.0, 0.55)

    fitted = Calibration.fit(scores, rng.random(3000) < true(scores), WINDOW_CURVE)

    assert np.abs(fitted(scores) - true(scores)).max() < 0.04
    assert Calibration.fit(scores, scores < 0.4, WINDOW_CURVE).slope > 0


def test_a_stored_detector_finds_the_same_and_a_damaged_one_is_refused(pool):
    boxed = replace(pool[1][0], actions=(replace(pool[1][0].actions[0], box=(70, 20, 100, 50)),))
    detector, unseen = LearnedDetector.train(pool[0], [boxed, *pool[1][1:9]]), pool[1][12].features
    arrays = to_arrays(detector)

    assert from_arrays(arrays).detect(unseen) == detector.detect(unseen)
    with pytest.raises(ValueError, match="do not fit"):
        from_arrays({**arrays, "blocks.columns": arrays["blocks.columns"] + 1})


@pytest.mark.parametrize("steps", [12, 1100])
def test_an_action_far_slower_than_those_labelled_is_found_once(pool, steps):
    slow = video(np.random.default_rng(3), 3 * steps, at=(steps, 2 * steps))

    (found,) = LearnedDetector.train(pool[0], pool[1][:30]).detect(slow, least=0.5)

    assert overlap(found.volume, volume((steps, 2 * steps))) > 0.7


def test_a_state_that_fills_whole_clips_comes_out_whole_across_many(pool):
    rng = np.random.default_rng(4)
    clips = tuple((at, at + 320) for at in range(0, 1280, 320))
    spans = [(10, 150), (30, 160), (0, 120), (20, 130)]
    labelled = [Example(video(rng, 160, at=span), clips, (volume(span),)) for span in spans]

    (found,) = LearnedDetector.train(pool[0], labelled).detect(video(rng, 1500, at=(200, 1325)), least=0.5)

    assert (found.volume.start, found.volume.end) == pytest.approx((1600, 10600), abs=24)


def test_training_takes_an_even_sample_of_very_many_clips(pool):
    many = LearnedDetector.train(pool[0], pool[1] * 12)

    assert many.detect(pool[1][6].features)[0].score > 0.9 > 0.1 > many.detect(pool[1][7].features)[0].score
