"""Tracks as users meet them, in process and over gRPC."""

import shutil

import numpy as np
import pytest

import nextclip
from al_core.tracking.boxes import as_path, hull, wrong_frames
from nextclip import Action, InvalidArgument, NotFound, NotReady, OutsideVideo, RequestReused
from nextclip.media.generated import write_video
from nextclip.operations.tracks import trackers
from tests.support.moving_square import film, wandering

TRUTH = wandering(60)
START = {0: tuple(TRUTH[0])}


@pytest.fixture(scope="module")
def squares(indexed, tmp_path_factory):
    root = tmp_path_factory.mktemp("squares")
    write_video(root / "square.mp4", film(TRUTH))
    with nextclip.open(shutil.copytree(indexed, root / "project")) as project:
        project.add(root / "square.mp4", progress=False)
    return root / "project"


@pytest.fixture
def folder(squares, tmp_path):
    return shutil.copytree(squares, tmp_path / "project")


def test_a_few_clicks_give_every_box_and_then_it_stops(project):
    track = project.track("square.mp4", START)
    while (frame := track.next_frame()) is not None:
        track.set_box(frame, TRUTH[frame])

    assert len(track.key_frames()) <= 3
    assert not wrong_frames(as_path(track.boxes()), TRUTH).any()
    assert track.wrong_share() == pytest.approx(np.mean(track.doubt()))
    assert track.wrong_share() < 0.05
    assert track.next_frame(force=True) in set(range(60)) - set(track.key_frames())


@pytest.mark.parametrize("strategy", ["auto", "even", "ecl"])
def test_key_frames_come_back_exactly_as_given(project, strategy):
    given = {0: (26.123456789, 58.1, 28.3, 1 / 3 + 28), 30: None, 59: (180.5, -4.25, 30.0, 30.0)}
    track = project.track("square.mp4", given, strategy)

    boxes = track.boxes()

    assert len(boxes) == 60
    assert {frame: boxes[frame] for frame in given} == track.key_frames() == given


def test_a_key_frame_can_be_replaced_moved_and_removed(project):
    track = project.track("square.mp4", START)
    before = track.boxes()

    track.set_box(20, (1, 2, 30, 40))
    track.set_box(20, (5, 6, 30, 40))
    track.move_box(20, 25)
    assert track.key_frames() == {**START, 25: (5, 6, 30, 40)}
    assert track.boxes()[25] == (5, 6, 30, 40)

    track.remove_box(25)
    assert track.boxes() == before


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        (lambda track: track.set_box(5, (10, 10, 0, 20)), InvalidArgument, "above 0"),
        (lambda track: track.set_box(5, (10, 10, 20)), InvalidArgument, "four numbers"),
        (lambda track: track.set_box(5, (0.2, 0.3, 0.1, 0.1)), InvalidArgument, "in pixels"),
        (lambda track: track.set_box(5, (192, 10, 20, 20)), OutsideVideo, "192x144"),
        (lambda track: track.set_box(60, (10, 10, 20, 20)), OutsideVideo, "0 to 59"),
        (lambda track: track.set_box(-1, None), OutsideVideo, "0 to 59"),
        (lambda track: track.set_box(None, None), InvalidArgument, "whole number"),
        (lambda track: track.set_box(0, None), InvalidArgument, "visible"),
        (lambda track: track.remove_box(0), InvalidArgument, "visible"),
        (lambda track: track.remove_box(7), NotFound, "not a key frame"),
        (lambda track: track.move_box(0, 99), OutsideVideo, "0 to 59"),
    ],
)
def test_a_bad_change_is_explained_and_changes_nothing(project, change, error, words):
    track = project.track("square.mp4", START)
    with pytest.raises(error, match=words):
        change(track)
    assert track.key_frames() == START


def test_a_bad_start_stores_no_track(project):
    for keys, options, error, words in [
        ({}, {}, InvalidArgument, "visible"),
        ({3: None}, {}, InvalidArgument, "visible"),
        ((1, 2, 3, 4), {}, InvalidArgument, "dict"),
        (START, {"strategy": "atuo"}, InvalidArgument, "Did you mean 'auto'"),
        (START, {"frames": (10, 20)}, OutsideVideo, "outside the track"),
        (START, {"frames": (0, 61)}, OutsideVideo, "outside the video"),
    ]:
        with pytest.raises(error, match=words):
            project.track("square.mp4", keys, **options)
    with pytest.raises(NotFound):
        project.get_track(1)


def test_tracks_survive_a_restart(reach, folder):
    with reach(folder) as project:
        track = project.track("square.mp4", START, label="square", annotator="first")
        track.set_box(40, TRUTH[40])
        track.set_box(12, None)
        before = track.info, track.boxes(), track.next_frame(force=True)
    trackers._session.cache_clear()

    with reach(folder) as project:
        (track,) = project.tracks()
        assert (track.info, track.boxes(), track.next_frame(force=True)) == before


def test_a_repeated_request_writes_once(project):
    track = project.track("square.mp4", START, request_id="start")
    assert project.track("square.mp4", START, request_id="start").id == track.id
    track.set_box(9, (1, 1, 20, 20), request_id="click")
    track.set_box(9, TRUTH[9])
    track.set_box(9, (1, 1, 20, 20), request_id="click")

    assert [each.key_frames()[9] for each in project.tracks()] == [tuple(TRUTH[9])]
    with pytest.raises(RequestReused):
        track.set_box(10, None, request_id="click")


def test_tracks_are_listed_by_label_and_video_until_withdrawn(project):
    square = project.track("square.mp4", START, label="square")
    ball = project.track("clip-00.mp4", START, label="ball")
    assert [track.id for track in project.tracks("ball")] == [ball.id]
    assert [track.id for track in project.tracks(video="square.mp4")] == [square.id]

    ball.withdraw()

    assert [track.id for track in project.tracks()] == [square.id]
    assert project.get_track(ball.id).key_frames() == START
    with pytest.raises(NotReady, match="withdrawn"):
        ball.set_box(3, None)


def test_a_track_can_cover_part_of_its_video(project):
    track = project.track("square.mp4", {30: TRUTH[30]}, frames=(20, 45))
    boxes = track.boxes()

    assert boxes[:20] == [None] * 20
    assert not wrong_frames(as_path(boxes[20:]), TRUTH[20:45]).any()
    assert 20 <= track.next_frame(force=True) < 45


def test_a_shared_click_goes_to_the_track_that_needs_it(project):
    finished = project.track("square.mp4", {frame: TRUTH[frame] for frame in [*range(0, 60, 6), 59]})
    started = project.track("square.mp4", START)

    assert project.next_click([finished, started], force=True) == (started, started.next_frame(force=True))
    assert project.next_click([finished]) is None


def test_an_action_takes_its_boxes_from_a_track_and_follows_it(project):
    track = project.track("square.mp4", START)
    project.annotate_video("square.mp4", "wander", [Action(10, 30, track=track)])
    (action,) = project.watched("wander")[0].actions
    assert action.track == track.id
    assert project.action_boxes(action) == track.boxes()[10:30]
    assert action.box == pytest.approx(hull(TRUTH[10:30]), abs=3)

    version = project.status().version
    track.set_box(20, (0, 0, 28, 28))

    assert project.watched("wander")[0].actions[0].box[:2] == (0, 0)
    assert project.status().version > version


def test_an_action_needs_a_track_that_covers_it(project):
    part = project.track("square.mp4", START, frames=(0, 20))
    for video, track, error in [
        ("square.mp4", part, OutsideVideo),
        ("clip-00.mp4", part, InvalidArgument),
        ("square.mp4", 99, NotFound),
    ]:
        with pytest.raises(error, match="rack"):
            project.annotate_video(video, "wander", [Action(10, 30, track=track)])
    assert project.annotations() == []
