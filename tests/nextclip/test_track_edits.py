"""Finishing, splitting, joining and restoring tracks, in process and over gRPC."""

import pytest

from al_core.tracking.boxes import as_path, overlap, wrong_frames
from nextclip import Action, InvalidArgument, NotReady, OutsideVideo
from nextclip.operations.tracks import far_frames, trackers
from tests.nextclip.test_tracks import START, TRUTH, folder, squares  # noqa: F401


def boxed(*frames):
    return {frame: tuple(TRUTH[frame]) for frame in frames}


def actions(project):
    return [action for stretch in project.watched("wander") for action in stretch.actions]


@pytest.fixture
def another_release(monkeypatch):
    """Called, it makes the tracker give other boxes."""

    def upgrade():
        monkeypatch.setattr("al_core.tracking.fusion.CLOSURE", 0.0)
        trackers._session.cache_clear()

    yield upgrade
    trackers._session.cache_clear()


def test_a_finished_track_keeps_its_boxes_whatever_the_tracker_becomes(project, another_release):
    track = project.track("square.mp4", boxed(0, 20, 40, 59))
    checked = track.boxes()
    track.finish()
    another_release()

    assert track.info.finished
    assert (track.boxes(), track.next_frame(force=True), track.wrong_share()) == (checked, None, 0)

    track.set_box(30, TRUTH[30])
    edited = track.boxes()
    assert not track.info.finished
    assert edited[:21] + edited[40:] == checked[:21] + checked[40:]
    assert edited[21:30] != checked[21:30]

    track.reopen()
    assert track.boxes()[:20] != checked[:20]


def test_gone_hides_the_rest_until_a_later_box_says_otherwise(project):
    track = project.track("square.mp4", boxed(0, 20))
    track.gone_from(30)
    assert track.boxes()[30:] == [None] * 30
    assert track.next_frame(force=True) < 30

    track.set_box(59, TRUTH[59])
    assert not wrong_frames(as_path(track.boxes()[45:]), TRUTH[45:]).any()


def test_a_stale_writer_changes_no_key_frame_that_it_has_not_seen(project):
    mine = project.track("square.mp4", boxed(0, 40))
    theirs = project.get_track(mine.id)
    theirs.set_box(20, TRUTH[20])
    theirs.set_box(40, None)

    mine.set_box(10, TRUTH[10])
    mine.set_box(20, TRUTH[20])  # the same box changes nothing
    theirs.set_box(30, TRUTH[30])
    for change in (lambda: mine.set_box(30, None), lambda: mine.remove_box(40), mine.finish):
        with pytest.raises(NotReady, match="has changed since you saw it"):
            change()

    assert mine.key_frames() == {**boxed(0, 10, 20, 30), 40: None}
    mine.remove_box(40)
    assert theirs.key_frames() == boxed(0, 10, 20, 30)


def test_the_label_and_range_change_and_key_frames_come_back(project):
    project.annotate_video("square.mp4", "wander", [])
    track = project.track("square.mp4", boxed(0, 30, 50))

    track.change(label="Wander", frames=(10, 40))
    assert (track.label, track.key_frames(), len(track.boxes())) == ("wander", boxed(30), 40)
    assert [each.id for each in project.tracks("WANDER")] == [track.id]
    with pytest.raises(InvalidArgument, match="visible"):
        track.change(frames=(10, 20))

    track.change(frames=(0, 60))
    assert track.key_frames() == boxed(0, 30, 50)


def test_a_track_goes_on_covering_the_actions_that_stand(project):
    track = project.track("square.mp4", START)
    project.annotate_video("square.mp4", "wander", [Action(10, 50, track=track)])
    for change in (lambda: track.change(frames=(0, 40)), lambda: track.split(40)):
        with pytest.raises(NotReady, match="action on frames 10:50"):
            change()

    project.annotate_video("square.mp4", "wander", [Action(10, 30, track=track)])
    track.change(frames=(0, 40))
    assert track.info.span == (0, 40)


def test_split_and_join_keep_key_frames_stored_boxes_and_actions(project, another_release):
    track = project.track("square.mp4", boxed(0, 25, 45, 59), label="square")
    track.finish()
    project.annotate_video("square.mp4", "wander", [Action(5, 20, track=track), Action(40, 50, track=track)])
    boxes, before = track.boxes(), actions(project)
    another_release()

    rest = track.split(30)
    assert (track.key_frames(), rest.key_frames(), rest.label) == (boxed(0, 25), boxed(45, 59), "square")
    assert track.boxes() + rest.boxes()[30:] == boxes
    assert [action.track for action in actions(project)] == [track.id, rest.id]

    track.join(rest)
    assert (track.boxes(), track.key_frames(), actions(project)) == (boxes, boxed(0, 25, 45, 59), before)
    assert [(each.id, each.info.finished) for each in project.tracks()] == [(track.id, True)]


def test_a_part_with_no_box_starts_from_the_trackers(project):
    track = project.track("square.mp4", START)
    project.annotate_video("square.mp4", "wander", [Action(40, 50, track=track)])
    box = track.boxes()[30]
    assert track.split(30).key_frames() == {30: box}
    assert len(project.tracks()) == 2


def test_tracks_that_cannot_be_split_or_joined_stay_as_they_are(project):
    track = project.track("square.mp4", START)
    other = project.track("square.mp4", {0: (100, 10, 20, 20)})
    for change, error, words in [
        (lambda: track.split(0), OutsideVideo, "each part needs"),
        (lambda: track.join(track), InvalidArgument, "itself"),
        (lambda: track.join(other), NotReady, "different boxes on frame 0"),
        (lambda: track.join(project.track("clip-00.mp4", START)), InvalidArgument, "different videos"),
    ]:
        with pytest.raises(error, match=words):
            change()
    assert [each.info for each in project.tracks(video="square.mp4")] == [track.info, other.info]


def test_restore_is_the_inverse_of_withdraw_and_an_answer_outlives_its_track(project, caplog):
    track = project.track("square.mp4", START)
    project.annotate_video("square.mp4", "wander", [Action(10, 30, track=track)])
    before = track.info

    track.withdraw()
    assert "still gives the boxes of 1 action" in caplog.text
    assert [each.id for each in project.tracks(withdrawn=True)] == [track.id]
    project.annotate_video("square.mp4", "wander", [Action(10, 31, track=track)])
    assert project.action_boxes(*actions(project)) == track.boxes()[10:31]

    track.restore()
    track.restore()
    assert [each.info for each in project.tracks()] == [before]


def test_a_long_stretch_is_followed_in_the_background_to_the_same_boxes(project, monkeypatch):
    track = project.track("square.mp4", boxed(0, 59))
    waited = track.boxes(), track.next_frame(force=True)
    trackers._session.cache_clear()
    monkeypatch.setattr(far_frames, "LONGEST_PASS", 5)
    monkeypatch.setattr(far_frames, "PATIENCE", 0)
    assert (track.next_frame(force=True), track.boxes()) == waited[::-1]


def test_a_click_proposes_a_box(project):
    x, y, w, h = TRUTH[20]
    boxes = project.propose_boxes("square.mp4", 20, (x + w / 2, y + h / 2))
    assert overlap(as_path(boxes[:1]), TRUTH[20]) > 0.6
    with pytest.raises(OutsideVideo, match="192x144"):
        project.propose_boxes("square.mp4", 20, (200, 10))
