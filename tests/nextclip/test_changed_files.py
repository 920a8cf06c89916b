"""When a file's content changes, its labels go with the frames."""

import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nextclip
from nextclip import Action
from nextclip.media.fingerprints import frame_fingerprints
from nextclip.media.survey import survey
from nextclip.store.tables import track_boxes
from nextclip.values.frame_runs import Run, same_runs
from tests.support.recordings import B_FRAMES, H264, record
from tests.support.remux import remux

BOX = (4, 4, 20, 20)


def labels_of(project):
    return sorted(
        (stretch.video, stretch.watched_start, stretch.watched_end, stretch.actions)
        for stretch in project.watched()
    )


@pytest.fixture
def recording(tmp_path):
    """Five groups of 12 frames."""
    return record(tmp_path / "rec.mp4", **H264)


@pytest.fixture
def own(tmp_path):
    with nextclip.open(tmp_path / "project") as project:
        yield project


@pytest.mark.parametrize(
    ("codec", "options", "ending"),
    [
        ("libx264", H264, "mkv"),
        ("libx264", H264, "ts"),
        ("libx265", {"x265-params": "log-level=none:pools=none"}, "ts"),
        ("mpeg4", B_FRAMES, "mkv"),
        ("mpeg2video", B_FRAMES, "ts"),
    ],
)
def test_fingerprints_outlast_a_change_of_container_and_tell_frames_apart(tmp_path, codec, options, ending):
    first = record(tmp_path / "a.mp4", codec, **options)
    other = record(tmp_path / "b.mp4", codec, range(100, 160), **options)
    prints = frame_fingerprints(first, 60)
    assert frame_fingerprints(remux(first, tmp_path / f"a.{ending}"), 60).tolist() == prints.tolist()
    assert len({*prints, *frame_fingerprints(other, 60)}) == 120


@given(st.lists(st.integers(0, 5), max_size=8), st.lists(st.integers(0, 5), max_size=8))
def test_runs_join_only_equal_frames_and_no_frame_twice(old_scenes, new_scenes):
    def frames(scenes):  # scene 0 is a still picture
        return np.array([scene * (100 + at) for scene in scenes for at in range(12)], np.uint64)

    old, new = frames(old_scenes), frames(new_scenes)
    pairs = [(at, at + run.shift) for run in same_runs(old, new) for at in range(run.start, run.end)]
    assert all(old[here] == new[there] for here, there in pairs)
    assert len({here for here, _ in pairs}) == len({there for _, there in pairs}) == len(pairs)
    assert same_runs(old, np.concatenate([old, new])) == ([Run(0, len(old), 0)] if len(old) else [])


def test_a_remux_keeps_every_answer_and_track_with_its_id(reach, recording, tmp_path):
    with reach(tmp_path / "project") as project:
        project.add(recording)
        track = project.track("rec.mp4", {10: BOX, 19: BOX}, label="ball", frames=(10, 20))
        project.annotate_video("rec.mp4", "fall", [Action(1, 5)])
        correction = project.annotate_video("rec.mp4", "fall", [Action(10, 20, track=track)]).annotations[0]
        before = labels_of(project)

        (change,) = project.add(remux(recording, recording)).changed

        assert str(change) == (
            "rec.mp4 has changed: 60 of its 60 earlier frames are known to be the same. "
            "Carried over: 2 answers and 1 track."
        )
        assert labels_of(project) == before
        assert [(found.id, found.video) for found in project.tracks()] == [(track.id, "rec.mp4")]
        assert project.add(recording).changed == ()
        assert [(video.name, video.answers, video.tracks) for video in project.videos()] == [
            ("rec.mp4", 2, 1)
        ]
        project.withdraw(correction)
        assert labels_of(project) == [("rec.mp4", 0, 60, (Action(1, 5),))]


def test_a_recording_that_has_grown_keeps_its_labels_and_its_new_frames_are_not_negatives(own, recording):
    growing = remux(recording, recording.with_name("cam.mp4"), lambda place: place < 36)
    own.add(growing)
    own.annotate_video("cam.mp4", "fall", [Action(20, 30)])
    own.add(remux(recording, growing))
    assert labels_of(own) == [("cam.mp4", 0, 36, (Action(20, 30),))]
    assert [task.video for task in own.select("fall", 5)] == ["cam.mp4"]


def test_labels_arrive_though_the_file_changed_again_before_it_was_compared(own, recording, monkeypatch):
    growing = remux(recording, recording.with_name("cam.mp4"), lambda place: place < 24)
    own.add(growing)
    own.annotate_video("cam.mp4", "fall", [Action(2, 8)])
    with monkeypatch.context() as patch:
        patch.setattr("nextclip.indexing.changed_files._of_file", lambda path, frames: None)
        own.add(remux(recording, growing, lambda place: place < 48))
    own.add(remux(recording, growing))
    assert labels_of(own) == [("cam.mp4", 0, 24, (Action(2, 8),))]


def test_labels_shift_with_a_cut_and_those_of_lost_frames_stay_with_the_old_content(own, recording):
    own.add(recording)
    old = f"rec.mp4@{own.videos()[0].id[:8]}"
    own.annotate_video("rec.mp4", "fall", [Action(2, 8), Action(14, 20), Action(26, 30), Action(50, 55)])
    own.annotate_video("rec.mp4", "fall", [Action(3, 7)], watched=(0, 10))
    own.annotate_video("rec.mp4", "fall", [Action(51, 56)], watched=(48, 60))
    own.track("rec.mp4", {5: BOX, 14: BOX, 18: BOX}, label="ball", frames=(0, 20))

    (change,) = own.add(remux(recording, recording, lambda place: place // 12 in (1, 3, 4))).changed

    assert (change.same_frames, change.old_name, change.left_answers, change.left_tracks) == (36, old, 2, 1)
    assert labels_of(own) == [
        ("rec.mp4", 0, 36, (Action(2, 8), Action(27, 32))),
        (old, 0, 12, (Action(3, 7),)),
        (old, 24, 36, (Action(26, 30),)),
    ]
    assert {track.video: list(track.key_frames()) for track in own.tracks()} == {"rec.mp4": [2, 6], old: [5]}


def test_finished_boxes_and_a_hold_out_follow_too(own, recording):
    own.add(recording)
    own.hold_out(["rec.mp4"])
    track = own.track("rec.mp4", {14: BOX, 18: (6, 4, 20, 20)}, label="ball", frames=(14, 20))
    track.finish()
    boxes = track.boxes()[14:20]
    own.add(remux(recording, recording, lambda place: place >= 12))
    assert own.get_track(track.id).boxes()[2:8] == boxes
    assert "rec.mp4" in own.hold_out()
    with own._backend._workspace.database.read() as db:
        assert track_boxes.count(db, track.id, (0, 48)) == track_boxes.count(db, track.id, (2, 8)) > 0


def test_other_frames_get_no_labels_and_the_first_content_gets_its_own_back(own, recording, tmp_path):
    kept = shutil.copy(recording, tmp_path / "kept")
    own.add(recording)
    own.annotate_video("rec.mp4", "fall", [Action(2, 8)])
    before = labels_of(own)

    (change,) = own.add(record(recording, numbers=range(100, 160), **H264)).changed

    assert f"no frame is known to be the same. Kept with {change.old_name}: 1 answer." in str(change)
    assert labels_of(own) == [(change.old_name, *before[0][1:])]
    own.add(shutil.copy(kept, recording))
    assert labels_of(own) == before


def test_a_remux_under_another_ending_takes_the_place_of_the_file_that_is_gone(own, recording):
    own.add(recording)
    own.annotate_video("rec.mp4", "fall", [Action(2, 8)])
    remuxed = remux(recording, recording.with_suffix(".mkv"))
    recording.unlink()
    own.add(remuxed)
    assert labels_of(own) == [("rec.mkv", 0, 60, (Action(2, 8),))]


def test_a_copy_of_the_old_content_keeps_its_labels_too(own, recording, tmp_path):
    own.add([recording, shutil.copy(recording, tmp_path / "copy.mp4")])
    track = own.track("rec.mp4", {2: BOX, 7: BOX}, label="ball", frames=(2, 8))
    own.annotate_video("rec.mp4", "fall", [Action(2, 8, track=track)])
    own.add(remux(recording, recording))
    tracks = {found.video: found.id for found in own.tracks()}
    assert {video: actions[0].track for video, _, _, actions in labels_of(own)} == tracks
    assert sorted(tracks) == ["copy.mp4", "rec.mp4"]


def test_a_late_answer_to_the_old_content_follows_and_replaces_nothing_unseen(own, recording):
    own.add(recording)
    (task,) = own.select("fall", annotator="slow")
    own.add(remux(recording, recording))
    own.annotate_video("rec.mp4", "fall", [Action(2, 8)], annotator="quick")
    own.annotate(task, [Action(30, 40)])
    assert own.add(recording).changed[0].carried_answers == 1
    ((video, _, _, actions),) = labels_of(own)
    assert (video, [action.start_frame for action in actions], bool(own.conflicts())) == (
        "rec.mp4",
        [2, 30],
        True,
    )


def test_a_recording_that_was_never_fingerprinted_is_known_by_its_first_bytes(own, tmp_path):
    stream = record(tmp_path / "cam.ts", numbers=range(120), **H264)
    whole = stream.read_bytes()
    stream.write_bytes(whole[: survey(stream).packets.positions[60]])
    own.add(stream)
    own.annotate_video("cam.ts", "fall", [Action(20, 30)])
    shutil.rmtree(tmp_path / "project/fingerprints")
    stream.write_bytes(whole)
    own.add(stream)
    assert labels_of(own) == [("cam.ts", 0, 60, (Action(20, 30),))]
