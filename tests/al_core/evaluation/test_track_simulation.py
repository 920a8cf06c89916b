from functools import partial

import numpy as np
import pytest

from al_core.evaluation import track_csrt
from al_core.evaluation.track_simulation import Run, Stop, noisy, play_actively, play_evenly, summarise
from al_core.tracking.boxes import straight_lines, wrong_frames
from al_core.tracking.estimate import Estimate

NOTHING = [np.nan] * 4


def test_a_frame_is_wrong_under_half_overlap_or_about_visibility():
    truth = np.array([[0, 0, 10, 10]] * 3 + [NOTHING] * 2)
    path = np.array([[0, 0, 10, 5], [0, 0, 10, 4.9], NOTHING, NOTHING, [0, 0, 10, 10]])
    assert wrong_frames(path, truth).tolist() == [False, True, True, False, True]


def test_straight_lines_need_a_click_at_each_turn():
    x = np.interp(np.arange(101), [0, 25, 50, 75, 100], [0, 200, 0, 200, 0])
    truth = np.column_stack([x, np.zeros(101), np.full((101, 2), 10)])
    run = play_evenly(partial(straight_lines, count=101), truth, truth, 50)
    assert run.needed == 5
    assert run.wrong[3] == pytest.approx(98 / 101)
    assert list(run.wrong) == [1, 2, 3, 4, 5, 6, 7, 9]


def test_active_play_clicks_where_asked_and_notes_the_stop():
    class OnlyKeys:
        def estimate(self, keys):
            known = np.isin(np.arange(4), list(keys))
            return Estimate(np.where(known[:, None], truth, np.nan), ~known * 1.0, np.where(known, -1, 1))

    truth = np.ones((4, 4))
    run = play_actively(OnlyKeys(), truth, truth, 20)
    assert run == Run({1: 0.75, 2: 0.5, 3: 0.25, 4: 0, 5: 0, 6: 0, 7: 0, 9: 0}, Stop(4, 0, 0))


def test_noise_moves_each_edge_by_its_share_of_the_side():
    drawn = noisy(np.tile([50.0, 50, 100, 20], (4000, 1)), 0.05, np.random.default_rng(0))
    assert drawn[:, :2].std(axis=0) == pytest.approx([5, 1], rel=0.05)
    assert (drawn[:, :2] + drawn[:, 2:]).std(axis=0) == pytest.approx([5, 1], rel=0.05)


def test_a_track_that_never_meets_the_aim_counts_against_the_median():
    runs = [
        Run({1: 0.0, 2: 0.0}, Stop(3, 0, 0)),
        Run({1: 0.6, 2: 0.0}, Stop(2, 0.1, 0)),
        Run({1: 0.9, 2: 0.3}),
    ]
    summary = summarise(runs)
    assert (summary.wrong, summary.needed) == (pytest.approx({1: 0.5, 2: 0.1}), 2)
    assert (summary.stopping.stopped, summary.stopping.right, summary.stopping.timely) == (2, 1, 1)
    assert summarise(runs[1:]).needed is None


def test_the_csrt_baseline_takes_each_frame_from_the_nearer_click(monkeypatch):
    def stand_in(_frames, _start, box, step):
        while True:
            yield (box := (box[0] + step, *box[1:]))

    monkeypatch.setattr(track_csrt, "csrt_pass", stand_in)
    path = track_csrt.Csrt(np.zeros((10, 99, 99, 3))).path({0: (10, 0, 5, 5), 5: (50, 0, 5, 5), 9: None})
    np.testing.assert_array_equal(path[:, 0], [10, 11, 12, 48, 49, 50, 51, 52, np.nan, np.nan])
