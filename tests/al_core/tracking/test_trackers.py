"""What every strategy must do, on generated video, and then what the default does besides."""

import numpy as np
import pytest

from al_core.tracking.boxes import as_box, overlap, visible, wrong_frames
from al_core.tracking.estimate import Estimate, best_click
from al_core.tracking.strategies import STRATEGIES, make_tracker
from al_core.tracking.working_scale import ScaledTracker, working_size
from tests.support.moving_square import SIZE, film, wandering

every_strategy = pytest.mark.parametrize("strategy", STRATEGIES)


def clicks(truth, *frames):
    return {frame: as_box(truth[frame]) for frame in frames}


def scaled(strategy, frames):
    return ScaledTracker(strategy, lambda _: frames, SIZE, threads=2)


@every_strategy
def test_follows_a_box_that_wanders_and_doubles(strategy):
    truth = wandering(60, side=20, growth=2)
    estimate = make_tracker(strategy, film(truth), 2).estimate(clicks(truth, 0, 59))
    assert overlap(estimate.path, truth).min() > 0.6


@every_strategy
def test_tracks_backward_from_a_late_first_click(strategy):
    truth = wandering(60)
    estimate = make_tracker(strategy, film(truth), 2).estimate(clicks(truth, 45))
    assert not wrong_frames(estimate.path, truth).any()


@every_strategy
def test_one_not_visible_click_hides_the_whole_absence(strategy):
    truth = wandering(80)
    truth[32:47] = np.nan
    estimate = make_tracker(strategy, film(truth), 2).estimate(clicks(truth, 0, 40, 79))
    np.testing.assert_array_equal(visible(estimate.path), visible(truth))


@every_strategy
def test_the_answer_does_not_depend_on_the_order_of_clicks(strategy):
    truth = wandering(40)
    frames = film(truth)
    used = make_tracker(strategy, frames, 2)
    for keys in [(39,), (39, 10), (39, 10, 25, 0)]:
        used.estimate(clicks(truth, *keys))

    again = used.estimate(clicks(truth, 25, 39, 0))
    fresh = make_tracker(strategy, frames, 1).estimate(clicks(truth, 0, 25, 39))

    np.testing.assert_array_equal(again.path, fresh.path)
    np.testing.assert_array_equal(again.gain, fresh.gain)


@every_strategy
@pytest.mark.parametrize(
    "box",
    [
        (0, 0, 192, 144),
        (-20, -20, 40, 40),
        (90, 60, 6, 6),
        (191.8, 10, 30, 30),
        (5, 70, 180, 2),
        (-99, -99, 900, 900),
    ],
)
def test_odd_boxes_work(strategy, box):
    estimate = scaled(strategy, film(wandering(8))).estimate({2: box})
    assert as_box(estimate.path[2]) == box
    assert np.isfinite(estimate.gain).all()
    assert ((estimate.doubt >= 0) & (estimate.doubt <= 1 + 1e-9)).all()


@every_strategy
def test_forced_clicks_visit_each_frame_of_a_blank_video_once(strategy):
    tracker, keys = scaled(strategy, np.zeros((5, 144, 192, 3), np.uint8)), {0: (10, 10, 30, 30)}
    while (frame := tracker.estimate(keys).next_frame(force=True)) is not None:
        assert frame not in keys
        keys = {**keys, frame: None if frame == 2 else keys[0]}
    assert sorted(keys) == [0, 1, 2, 3, 4]


def test_follows_a_6_pixel_box():
    truth = wandering(200, side=6)
    estimate = make_tracker("auto", film(truth), 2).estimate(clicks(truth, 0, 199))
    assert wrong_frames(estimate.path, truth).mean() < 0.05


def test_finds_an_object_that_leaves_and_comes_back_elsewhere():
    x = np.concatenate([np.linspace(80, 230, 40), np.full(30, 300), np.linspace(-50, 100, 40)])
    truth = np.column_stack([x, np.where(np.arange(110) < 55, 20, 90), np.full((110, 2), 28)]).round()

    path = make_tracker("auto", film(truth), 2).estimate(clicks(truth, 0, 109)).path

    inside, outside = (x >= 0) & (x <= 192 - 28), (x < -28) | (x > 192)
    assert overlap(path, truth)[inside].min() > 0.6
    assert not visible(path)[outside].any()


def test_asks_where_the_object_is_lost():
    truth = wandering(120)
    frames = film(truth)
    frames[70:90] = film(np.full((20, 4), np.nan))

    estimate = make_tracker("auto", frames, 2).estimate(clicks(truth, 0, 119))

    assert estimate.next_frame() in range(69, 91)
    assert estimate.doubt[75:85].min() > 10 * estimate.doubt[:60].max()


def test_even_gives_the_same_boxes_and_halves_the_longest_stretch():
    truth = wandering(61)
    auto, even = (
        make_tracker(name, film(truth), 2).estimate(clicks(truth, 0, 20, 60)) for name in ("auto", "even")
    )
    np.testing.assert_array_equal(auto.path, even.path)
    assert even.next_frame(force=True) == 40


def test_a_click_tracks_only_the_stretch_that_it_changes():
    truth = wandering(100)
    tracker = make_tracker("auto", film(truth), 2)
    before = tracker.estimate(clicks(truth, 0, 40, 60, 99))
    keys = clicks(truth, 0, 40, 50, 60, 99)

    passes = [(each.position, each.left) for each in tracker.passes(keys)]
    after = tracker.estimate(keys)

    assert sorted(passes) == [(49, 10), (51, 10)]
    np.testing.assert_array_equal(
        np.delete(after.path, range(41, 60), 0), np.delete(before.path, range(41, 60), 0)
    )


def test_a_large_video_is_tracked_small_and_answered_in_its_own_pixels():
    truth = wandering(40)
    small, large = np.repeat(np.repeat(film(truth), 3, 1), 3, 2), truth * 12
    tracker = ScaledTracker("auto", {(576, 432): small}.__getitem__, (2304, 1728), threads=2)
    assert overlap(tracker.estimate(clicks(large, 0, 39)).path, large).min() > 0.7
    assert working_size((1920, 1080), {0: (5, 5, 20, 20), 1: None}) == (1920, 1080)


def test_a_shared_click_skips_finished_tracks_and_takes_the_largest_gain():
    def estimate(doubt, gain):
        return Estimate(np.zeros((3, 4)), np.full(3, doubt), np.array(gain))

    tracks = [estimate(0.5, [-1, 2, 1]), estimate(0.001, [-1, 9, 0]), estimate(0.2, [-1, 0, 3])]
    assert best_click(tracks) == (2, 2)
    assert best_click(tracks, force=True) == (1, 1)
    assert best_click(tracks[1:2]) is None


def test_an_object_that_never_moves_is_finished_in_two_clicks():
    truth = np.tile([60.0, 50, 30, 40], (150, 1))
    tracker = make_tracker("auto", film(truth), 2)
    second = tracker.estimate(clicks(truth, 0)).next_frame(force=True)

    estimate = tracker.estimate(clicks(truth, 0, second))

    assert estimate.good_enough
    assert overlap(estimate.path, truth).min() > 0.8


def test_an_object_that_is_gone_for_good_needs_few_clicks():
    truth = np.vstack([wandering(60), np.full((240, 4), np.nan)])
    tracker, keys = make_tracker("auto", film(truth), 2), clicks(truth, 0)
    while (frame := (estimate := tracker.estimate(keys)).next_frame()) is not None and len(keys) < 5:
        keys |= clicks(truth, frame)

    assert frame is None
    assert wrong_frames(estimate.path, truth).mean() < 0.01
