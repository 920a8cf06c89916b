"""Adding videos: names, copies, changes, moves and bad files."""

import shutil
import wave

import numpy as np
import pytest

import nextclip
from nextclip import Action
from nextclip.media import generated


def place(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(source, target)


@pytest.fixture
def empty(reach, tmp_path):
    with reach(tmp_path / "new") as project:
        yield project


def test_bad_files_are_named_and_skipped_while_the_rest_are_indexed(empty, clips, tmp_path, caplog):
    videos = tmp_path / "videos"
    place(clips[0] / "clip-00.mp4", videos / "sub" / "GOOD.MP4")
    (videos / "empty.mp4").touch()
    (videos / "corrupt.mp4").write_bytes(np.random.default_rng(0).bytes(5000))
    (videos / "notes.txt").write_text("not a video, and not meant as one")
    with wave.open(str(videos / "sound.mp4"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))
    generated.write_video(videos / "one-frame.mp4", np.zeros((1, 48, 64, 3), np.uint8))
    generated.write_video(videos / "still.mp4", np.zeros((40, 48, 64, 3), np.uint8))

    report = empty.add([videos, tmp_path / "missing.mp4"])

    assert sorted(report.added) == ["one-frame.mp4", "still.mp4", "sub/GOOD.MP4"]
    reasons = {file.path.rpartition("/")[2]: file.reason for file in report.skipped}
    expected = {
        "corrupt.mp4": "decoded",
        "empty.mp4": "empty",
        "sound.mp4": "sound only",
        "missing.mp4": "no such file",
    }
    assert reasons.keys() == expected.keys()
    assert all(cause in reasons[name] and name in caplog.text for name, cause in expected.items())
    empty.annotate_video("sub/GOOD.MP4", "bounce", clips[1]["clip-00.mp4"])
    assert sorted(task.end_frame for task in empty.select("bounce", 5)) == [1, 40]


def test_an_empty_project_says_to_add_videos(empty):
    with pytest.raises(nextclip.NotReady, match="Add some videos"):
        empty.select("bounce")


def test_adding_again_reads_no_video_and_changes_nothing(folder, clips, monkeypatch):
    monkeypatch.setattr("nextclip.indexing.intake.content_id", None)
    with nextclip.open(folder) as project:
        before = project.status()
        report = project.add(clips[0])
        assert (len(report.known), report.added, project.status()) == (12, (), before)


def test_the_same_content_is_one_video_with_several_names(project, clips, tmp_path):
    assert project.add(place(clips[0] / "clip-03.mp4", tmp_path / "copy.mp4")).known == ("copy.mp4",)
    project.annotate_video("copy.mp4", "bounce", [])
    assert project.status().videos == 12
    assert project.annotations(video="clip-03.mp4")[0].video == "clip-03.mp4"
    assert project.videos()[3].other_names == ("copy.mp4",)


def test_a_changed_file_is_a_new_video_and_its_labels_stay_with_the_old(empty, clips, tmp_path):
    empty.add(place(clips[0] / "clip-00.mp4", tmp_path / "a.mp4"))
    empty.annotate_video("a.mp4", "bounce", [Action(5, 30)])
    old = empty.videos()[0].id

    empty.add(place(clips[0] / "clip-01.mp4", tmp_path / "a.mp4"))

    assert [(stretch.video, stretch.actions) for stretch in empty.watched()] == [
        (f"a.mp4@{old[:8]}", (Action(5, 30),))
    ]
    assert [task.video for task in empty.select("other", 5)] == ["a.mp4"]
    empty.add(place(clips[0] / "clip-00.mp4", tmp_path / "a.mp4"))
    assert empty.watched()[0].video == "a.mp4"


def test_moved_videos_are_relinked_by_adding_them_again(clips, tmp_path):
    place(clips[0] / "clip-00.mp4", tmp_path / "here" / "a.mp4")
    with nextclip.open(tmp_path / "project") as project:
        project.add(tmp_path / "here")
        project.annotate_video("a.mp4", "bounce", [])
        (tmp_path / "here").rename(tmp_path / "there")
        assert project.add(tmp_path / "there").known == ("a.mp4",)
        (video,) = project.videos()
        assert (video.path, video.other_names) == (str(tmp_path / "there" / "a.mp4"), ())
        assert project.watched()[0].video == "a.mp4"


def test_adding_one_video_and_then_the_rest_gives_the_same_detector_and_keeps_the_labels(
    empty, folder, clips
):
    videos, truth = clips
    empty.add(videos / "clip-00.mp4")
    empty.annotate_video("clip-00.mp4", "bounce", truth["clip-00.mp4"])
    empty.add(videos)
    with nextclip.open(folder) as all_at_once:
        all_at_once.annotate_video("clip-00.mp4", "bounce", truth["clip-00.mp4"])
        assert empty.detect("clip-03.mp4", "bounce") == all_at_once.detect("clip-03.mp4", "bounce") != []
        assert empty.select("bounce")[0].video == all_at_once.select("bounce")[0].video


def test_a_video_added_later_can_be_selected(project, tmp_path):
    project.select("bounce", 12)
    generated.write_clip(tmp_path / "late.mp4", np.random.default_rng(5), [])
    project.add(tmp_path / "late.mp4")
    assert project.select("bounce")[0].video == "late.mp4"
