"""Listing, removing and erasing videos."""

import contextlib
import json
import shutil
import subprocess

import pytest
import sqlalchemy as sa

import nextclip
from nextclip import Action
from nextclip.operations.admin import backups
from nextclip.store.db.schema.videos import videos as videos_table
from nextclip.store.deployment import Deployment
from nextclip.store.tables import erasure
from nextclip.values.settings import load_settings
from tests.support.erasure import files_holding, label_a_secret_video, own_copy
from tests.support.serving import COMMAND


def offered(project):
    try:
        tasks = project.select("bounce", 50)
    except nextclip.PoolExhausted:
        return set()
    for task in tasks:
        project.release(task)
    return {task.video for task in tasks}


def test_a_removed_video_is_out_of_everything_until_it_is_added_again(project, clips, tmp_path):
    project.annotate_video("clip-03.mp4", "bounce", [Action(5, 30)], watched=(0, 60))
    project.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])
    project.track("clip-03.mp4", {5: (10, 10, 30, 30)}, label="ball", frames=(5, 8))
    before = project.watched()

    assert project.remove_videos(["clip-03.mp4"]) == nextclip.Removal(("clip-03.mp4",), 1, 1)

    assert "clip-03.mp4" not in offered(project) | {video.name for video in project.videos()}
    assert project.videos(removed=True)[3].state == "removed"
    assert (project.status().videos, [stretch.video for stretch in project.watched()]) == (
        11,
        ["clip-00.mp4"],
    )
    project.export(tmp_path / "labels.xml", "cvat")
    assert "clip-03" not in (tmp_path / "labels.xml").read_text()

    assert project.add(clips[0] / "clip-03.mp4").known == ("clip-03.mp4",)
    assert "clip-03.mp4" in offered(project)
    assert (project.watched(), len(project.tracks())) == (before, 1)


@pytest.mark.parametrize("names", [["clip-03.mp4", "clip-99.mp4"], [""], ["/"], []])
def test_a_wrong_name_removes_nothing(project, names):
    with pytest.raises((nextclip.NotFound, nextclip.InvalidArgument)):
        project.remove_videos(names, erase=True)
    assert len(project.videos()) == 12


def test_a_video_whose_file_is_gone_is_listed_and_not_handed_out_until_it_is_back(folder, clips, tmp_path):
    file = own_copy(clips[0] / "clip-01.mp4", tmp_path / "disk/late.mp4")
    with nextclip.open(folder) as project:
        project.add(file)
        assert "late.mp4" in offered(project)
        file.parent.rename(tmp_path / "unplugged")
        assert len(offered(project)) == 12
        assert [video.name for video in project.videos() if video.state == "missing"] == ["late.mp4"]
        project.remove_videos(clips[0])
        with pytest.raises(nextclip.NotReady, match="moved or changed"):
            project.select("bounce")
        (tmp_path / "unplugged").rename(file.parent)
        file.touch()
        assert offered(project) == {"late.mp4"}


def test_an_erased_video_is_in_no_byte_of_the_project_or_of_a_later_back_up(project, folder, clips, tmp_path):
    project.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"], request_id="kept")
    traces, name = label_a_secret_video(project, clips, tmp_path)
    assert files_holding(folder, traces)

    removal = project.remove_videos(name, erase=True, request_id="erase")

    assert (len(removal.videos), removal.tracks) == (2, 1)
    assert files_holding(folder, traces) == {}
    backups.back_up(load_settings(project=folder), tmp_path / "backup", lambda _: None)
    assert files_holding(tmp_path / "backup", traces) == {}
    assert project.remove_videos(name, erase=True, request_id="erase").answers == removal.answers
    project.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"], request_id="kept")
    assert [annotation.video for annotation in project.annotations()] == ["clip-00.mp4"]
    assert len(offered(project)) == 11 and project.detect("clip-03.mp4", "bounce")
    assert project.add(tmp_path / "ward").added == (name,)
    assert project.annotations(video=name) == []


def test_erasing_leaves_the_names_that_only_end_like_its_own(folder):
    with contextlib.closing(Deployment(load_settings(project=folder)).open("default", False)) as stored:
        errors = erasure.metadata.tables["attempts"]
        said = "'a.mp4', more/a.mp4, a.mp4.bak, data.mp4 and a.mp4."
        with stored.database.write() as db:
            db.execute(
                sa.insert(errors).values(kind="add", subject=1, count=1, dead=True, error=said, update_time=0)
            )
            erasure.scrub(db, {"a.mp4"})
            assert (
                db.scalar(sa.select(errors.c.error))
                == "'(erased)', more/a.mp4, a.mp4.bak, data.mp4 and (erased)."
            )


def test_every_column_that_names_a_video_or_its_parts_has_a_foreign_key():
    for table in erasure.every_table():
        for column in table.columns:
            if column.name in ("video_id", "clip_id", "track_id", "annotation_id", "part_id"):
                assert column.foreign_keys, f"erasing would miss {column}"
    assert videos_table in erasure.every_table()


def test_the_commands_list_remove_and_erase_and_print_no_control_character(folder, clips, tmp_path):
    def run(*arguments):
        command = [*COMMAND, *arguments, "--project", folder]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True)
        assert "\x1b" not in done.stdout + done.stderr
        return done.stdout + done.stderr

    with nextclip.open(folder) as project:
        project.add(own_copy(clips[0] / "clip-01.mp4", tmp_path / "day9/\x1b[2J\nodd.mp4").parent)
    shutil.rmtree(tmp_path / "day9")

    said = run("videos", "--missing")
    assert r"day9/\x1b[2J\nodd.mp4" in said and "clip-" not in said and "1 video is not handed out" in said
    assert r"Erased day9/\x1b[2J\nodd.mp4." in run("remove", "day9", "--erase")
    assert "Removed clip-02.mp4." in run("remove", "clip-02.mp4")
    assert len(json.loads(run("videos", "--json"))) == 11
