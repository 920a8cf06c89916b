"""Names keep the folders that tell recordings apart, and never change."""

from types import SimpleNamespace

import pytest

import nextclip
from nextclip.formats.library import Footage, Library
from nextclip.values.video_names import given_names
from tests.support.erasure import own_copy


@pytest.mark.parametrize(
    ("folder", "under", "name"),
    [
        ("/data/videos", "a.mp4", "a.mp4"),
        ("/data/run17", "cam2/a.mp4", "cam2/a.mp4"),
        ("/data/2026-03-06/videos", "a.mp4", "a.mp4"),
        ("/data/2026-03-06", "cam2/a.mp4", "2026-03-06/cam2/a.mp4"),
        ("/data/20260306_0800/Camera 2", "a.mp4", "20260306_0800/Camera 2/a.mp4"),
        ("/data/2026/03/06", "a.mp4", "2026/03/06/a.mp4"),
        ("/data/day9", "a.mp4", "day9/a.mp4"),
        ("/data/today9", "a.mp4", "a.mp4"),
    ],
)
def test_a_name_keeps_dates_days_and_cameras(folder, under, name):
    assert given_names({f"{folder}/{under}": under}) == {f"{folder}/{under}": name}


def test_equal_names_that_come_together_all_gain_folders():
    paths = ["/x/north/raw/a.mp4", "/x/south/raw/a.mp4"]
    assert list(given_names(dict.fromkeys(paths, "a.mp4")).values()) == ["north/raw/a.mp4", "south/raw/a.mp4"]


def library_with(name, path):
    return Library([Footage(SimpleNamespace(id="id"), name, None)], [("id", name, path)])


MARCH = ("cam2/rec.mp4", "/mnt/site/2026-03-06/cam2/rec.mp4")  # as release 0.1.0 named it
NORTH = ("rec.mp4", "/mnt/north/rec.mp4")


@pytest.mark.parametrize(
    ("video", "reference", "matches"),
    [
        (MARCH, "2026-03-06/cam2/rec.mp4", True),
        (MARCH, r"D:\copy\2026-03-06\cam2\REC.mp4", True),
        (MARCH, "/home/other/videos/cam2/rec", True),
        (MARCH, "rec.mp4", True),
        (MARCH, "2026-03-09/cam2/rec.mp4", False),
        (MARCH, "https://host/2026-03-09/cam2/rec.mp4?signature=x", False),
        (MARCH, "/nas/20260309/raw/cam2/rec", False),
        (MARCH, "cam3/rec.mp4", False),
        (MARCH, "elsewhere/2026-03-06/cam2/rec.mp4", False),
        (NORTH, "C:/v/rec.mp4", True),
        (NORTH, "videos/rec.mp4", True),
        (NORTH, "s3://films/rec.mp4", True),
        (NORTH, "south/rec.mp4", False),
        (NORTH, "/mnt/south/rec.mp4", False),
        (("rec.mp4", "/a/mouse1/rec.mp4"), "/b/mouse12/rec.mp4", False),
        (("rec.mp4", "/a/monday/rec.mp4"), "/b/Tuesday/rec.mp4", False),
        (("trial (1).mp4", "/a/trial (1).mp4"), "/data/upload/3/0a1b2c3d-trial_1.mp4", True),
        (("a\x1bb.mp4", "/a/a\x1bb.mp4"), r"a\x1bb.mp4", True),
    ],
)
def test_a_row_matches_unless_its_folders_are_another_recordings(video, reference, matches):
    assert (library_with(*video).match(reference) is not None) == matches


@pytest.mark.parametrize(
    ("path", "matches"),
    [
        ("labels/rec", True),
        ("2026-03-06/cam2/rec", True),
        ("2026-03-09/cam2/rec", False),
        ("cam3/rec", False),
    ],
)
def test_so_does_a_label_file_that_is_named_after_its_video(path, matches):
    assert (library_with(*MARCH).match_label_file(path) is not None) == matches


def test_another_days_row_is_unmatched_until_that_day_is_added(project, clips, tmp_path):
    names = [f"2026-03-0{day}/cam2/rec.mp4" for day in (6, 9)]
    for number, name in enumerate(names):
        own_copy(clips[0] / f"clip-0{number}.mp4", tmp_path / name)
    (tmp_path / "rows.csv").write_text(
        f"video,label,start_frame,end_frame\n{names[1]},fall,5,9\nclip-05.mp4,fall,,\n"
    )

    assert project.add(tmp_path / "2026-03-06").added == (names[0],)
    assert project.import_labels(tmp_path / "rows.csv").unmatched == (names[1],)
    with pytest.raises(nextclip.NotFound):
        project.annotate_video(names[1], "fall", [])
    assert project.annotations(video=names[0]) == []

    project.add(tmp_path / "2026-03-09")
    project.import_labels(tmp_path / "rows.csv")
    assert [annotation.video for annotation in project.annotations()] == ["clip-05.mp4", names[1]]
    with pytest.raises(nextclip.InvalidArgument, match="could be"):
        project.annotate_video("cam2/rec.mp4", "fall", [])


def test_no_name_changes_when_more_are_added_or_files_move(folder, clips, tmp_path):
    with nextclip.open(folder) as project:
        for number, place in enumerate(["north", "south"]):
            project.add(own_copy(clips[0] / f"clip-0{number}.mp4", tmp_path / "here" / place / "a.mp4"))
        names = [video.name for video in project.videos()]
        assert (names[0], names[-1]) == ("a.mp4", "south/a.mp4")
        (tmp_path / "here").rename(tmp_path / "there")
        assert sorted(project.add(tmp_path / "there").known) == ["a.mp4", "south/a.mp4"]
        assert [video.name for video in project.videos()] == names
