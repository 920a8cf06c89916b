"""Several objects in one video, objects that leave, and passes that are still under way."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from al_core.tracking.box_proposals import propose
from al_core.tracking.boxes import as_box, as_path, overlap, visible, wrong_frames
from al_core.tracking.estimate import Estimate
from al_core.tracking.follower import LIKENESS, MATCH, MISSING
from al_core.tracking.fusion import fuse
from al_core.tracking.neighbours import neighbours, taken
from al_core.tracking.passes import TURN, rounds, run
from al_core.tracking.scene import Pose, Scene
from al_core.tracking.two_way import TwoWayTracker
from nextclip.simulation.track_sets import TrueVideo
from tests.support.moving_square import SIZE, film, wandering


def clicks(truth, *frames):
    return {frame: as_box(truth[frame]) for frame in frames}


def sure_of(path):
    return Estimate(path, np.zeros(len(path)), np.zeros(len(path)))


def line(count, x, y):
    return np.column_stack([np.linspace(*x, count), np.linspace(*y, count), np.full((count, 2), 28)]).round()


def test_a_pass_on_another_tracks_object_loses_to_the_pass_that_is_not():
    own, other = line(80, (10, 150), (10, 110)), line(80, (10, 150), (110, 10))
    forward, backward = np.zeros((2, 80, MISSING + 1))
    forward[:, :4], backward[:, :4] = np.vstack([own[:40], other[40:]]), own  # they cross at frame 40
    forward[:, [MATCH, LIKENESS]], backward[:, [MATCH, LIKENESS]] = (1, 0.7), (0.7, 0.3)
    backward[76, MATCH] = 0.1
    trespass = np.stack([taken(rows[:, :4], [sure_of(other)], np.arange(80)) for rows in (forward, backward)])

    assert not trespass[1].any()  # a crossing is no trespass
    assert not wrong_frames(fuse(forward, backward, [], trespass, SIZE).path, own).any()


def test_a_track_that_sits_on_another_is_doubted_there_and_is_not_good_enough():
    truth = wandering(90)
    tracker, keys = TwoWayTracker(film(truth)), clicks(truth, 0, 89)
    thief = truth.copy()
    thief[:30, 1] = thief[70:, 1] = 500

    assert tracker.estimate(keys).good_enough
    estimate = tracker.estimate(keys, neighbours(keys, range(90), [(0, sure_of(thief))]))
    assert estimate.next_frame() in range(30, 70)


def test_a_second_track_of_the_same_object_is_no_neighbour():
    truth = wandering(50)
    others = [
        (10, sure_of(truth[10:])),
        (10, sure_of(truth[10:] + np.array([0, 60, 0, 0]))),
        (50, sure_of(truth)),
    ]
    (found,) = neighbours(clicks(truth, 0, 20, 49), range(50), others)
    np.testing.assert_array_equal(found.path[10:], others[1][1].path)
    assert not visible(found.path[:10]).any()


def test_an_object_that_leaves_costs_two_answers_though_its_twin_comes_in():
    truth = np.vstack([line(50, (60, 200), (20, 20)), np.full((150, 4), np.nan)])
    shown = np.vstack([truth[:60], line(140, (150, 10), (90, 90))])
    truth[truth[:, 0] > 192 - 14] = np.nan
    tracker, keys = TwoWayTracker(film(shown)), clicks(truth, 0)
    while (frame := (estimate := tracker.estimate(keys)).next_frame()) is not None:
        keys |= clicks(truth, frame)

    assert list(keys.values()).count(None) <= 2
    assert not visible(estimate.path)[55:].any()


def test_no_pass_runs_through_the_frames_after_an_object_has_gone():
    truth = wandering(200)
    (only,) = TwoWayTracker(film(truth)).passes({**clicks(truth, 0), **dict.fromkeys(range(50, 200))})
    assert only.left == 51


def test_a_long_stretch_is_guessed_and_asked_about_until_it_has_been_followed():
    truth = wandering(400)
    frames, keys = film(truth), clicks(truth, 0, 399)
    tracker = TwoWayTracker(frames)
    next(rounds([(0, each) for each in tracker.passes(keys)], threads=2))

    early = tracker.estimate(keys, wait=False)

    assert early.pending == 400
    assert early.next_frame() in (199, 200)
    assert overlap(early.path, truth)[np.r_[:TURN, -TURN:0]].min() > 0.7
    np.testing.assert_array_equal(tracker.estimate(keys).path, TwoWayTracker(frames).estimate(keys).path)


def test_the_passes_of_several_tracks_read_each_frame_at_about_the_same_time():
    truth, read = wandering(200), []
    pictures = film(truth)

    class Frames:
        def __init__(self, start):
            self.start = start

        def __len__(self):
            return 200 - self.start

        def __getitem__(self, frame):
            read.append(self.start + frame)
            return pictures[self.start + frame]

    passes = [
        (start, each)
        for start in (0, 30, 90)
        for each in TwoWayTracker(Frames(start)).passes({0: as_box(truth[start])})
    ]
    for _, each in passes:
        each.advance(1)  # which also finds its background
    read.clear()
    run(passes, threads=1)

    assert (np.maximum.accumulate(read) - read).max() <= TURN
    assert [each.left for _, each in passes] == [0, 0, 0]


def test_threads_in_many_periods_find_each_background_once():
    picture, read = film(wandering(1))[0], []

    class Frames:
        def __len__(self):
            return 2400

        def __getitem__(self, frame):
            read.append(frame)
            return picture

    scene = Scene(Frames())
    with contextlib.ExitStack() as stack:
        threads = {frame: stack.enter_context(ThreadPoolExecutor(1)) for frame in range(200, 2400, 400)}
        for _ in range(2):
            read.clear()
            for frame, thread in threads.items():
                thread.submit(scene.look, frame, Pose(50, 50, 20, 20), 8, 8).result()

    assert read == list(threads)


def test_a_click_proposes_the_box_of_what_moves_there():
    truth = wandering(60)
    boxes = as_path(propose(film(truth), 20, tuple(truth[20, :2] + (12, 17))))
    assert overlap(boxes[0], truth[20]) > 0.7


def test_a_click_in_the_corner_of_a_blank_picture_proposes_a_box_inside_it():
    for x, y, w, h in propose([np.zeros((144, 192, 3), np.uint8)], 0, (192, 0)):
        assert min(x, y) >= 0
        assert min(w, h) >= 2
        assert x + w <= 192


@pytest.mark.parametrize("name", ["otb_crossing", "uav_wakeboard7"])
def test_three_clicks_follow_a_real_object(shared, name):
    video = TrueVideo(shared / f"tracks/truth/{name}.csv")
    (track,) = video.tracks
    tracker, keys = TwoWayTracker(video.frames(track, video.size)), clicks(track.truth, 0)
    while len(keys) < 3:
        keys |= clicks(track.truth, tracker.estimate(keys).next_frame(force=True))

    path = tracker.estimate(keys).path
    assert overlap(path, track.truth).mean() > 0.7
    assert wrong_frames(path, track.truth).mean() < 0.05
