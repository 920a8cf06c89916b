"""Back-ups are whole or refused, and nothing acknowledged is lost to a copy."""

import os
import shutil
import sqlite3
import stat
import subprocess
from pathlib import Path

import pytest

import nextclip
from nextclip import Action
from nextclip.operations.admin import backups
from nextclip.store.deployment import Deployment
from nextclip.store.tables import links
from nextclip.values.requests.platform_links import CreateLinkRequest
from nextclip.values.settings import load_settings
from tests.support.serving import COMMAND, grpc_server


class Killed(BaseException):
    pass


def dying_at(stage):
    def on_progress(progress):
        if progress.stage == stage and progress.done:
            raise Killed

    return on_progress


def back_up(project, to, on_progress=lambda _: None, **settings):
    return backups.back_up(load_settings(project=project, **settings), to, on_progress)


def restore(backup, to, on_progress=lambda _: None, **settings):
    return backups.restore(load_settings(project=to, **settings), backup, on_progress)


def answers(folder, **settings):
    with nextclip.open(folder, **settings) as project:
        return [(annotation.video, annotation.actions) for annotation in project.annotations()]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def live(folder):
    with nextclip.open(folder) as project:
        project.annotate_video("clip-00.mp4", "bounce", [Action(5, 30)])
    return folder


@pytest.fixture
def backup(live, tmp_path):
    back_up(live, tmp_path / "backup")
    return tmp_path / "backup"


@pytest.mark.parametrize("stage", ["Copying features", "Copying videos", "Copying labels"])
def test_an_interrupted_back_up_is_refused_until_it_is_made_again(live, tmp_path, stage):
    with pytest.raises(Killed):
        back_up(live, tmp_path / "backup", dying_at(stage))
    for use in (lambda: restore(tmp_path / "backup", tmp_path / "new"), lambda: answers(tmp_path / "backup")):
        with pytest.raises(nextclip.NotReady, match="not finished"):
            use()
    back_up(live, tmp_path / "backup")
    assert restore(tmp_path / "backup", tmp_path / "new")[0].answers == 1


def cut_short(path):
    os.truncate(path, path.stat().st_size // 2)


def a_video(backup):
    return next((backup / "videos").iterdir())


DAMAGE = {
    "no video": lambda backup: a_video(backup).unlink(),
    "other video": lambda backup: a_video(backup).write_bytes(bytes(a_video(backup).stat().st_size)),
    "no features": lambda backup: shutil.rmtree(backup / "features"),
    "no database": lambda backup: (backup / "nextclip.db").unlink(),
    "half a database": lambda backup: cut_short(backup / "nextclip.db"),
    "empty database": lambda backup: os.truncate(backup / "nextclip.db", 0),
    "half a list": lambda backup: cut_short(backup / "back-up.json"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_back_up_that_was_badly_copied_is_refused(backup, tmp_path, damage):
    DAMAGE[damage](backup)
    with pytest.raises(nextclip.NotReady, match="not whole"):
        restore(backup, tmp_path / "new")
    assert answers(tmp_path / "new") == []


def test_every_project_is_held_and_an_interrupted_restore_can_be_run_again(live, clips, tmp_path):
    with nextclip.open(live, project_name="second") as second:
        second.add(clips[0] / "clip-01.mp4")
        second.annotate_video("clip-01.mp4", "kick", [])
    back_up(live, tmp_path / "backup")
    with pytest.raises(Killed):
        restore(tmp_path / "backup", tmp_path / "new", dying_at("Copying videos"))

    assert [one.project for one in restore(tmp_path / "backup", tmp_path / "new")] == ["default", "second"]
    assert answers(tmp_path / "new") == answers(live)
    assert answers(tmp_path / "new", project_name="second") == [("clip-01.mp4", ())]
    restore(tmp_path / "backup", tmp_path / "one", project_name="second")
    assert Deployment(load_settings(project=tmp_path / "one")).names() == ["second"]


def test_nothing_is_written_over(live, backup):
    before = contents(backup)
    with pytest.raises(nextclip.NotReady, match="not empty"):
        back_up(live, backup)
    with pytest.raises(nextclip.NotReady, match="already has videos"):
        restore(backup, live)
    assert contents(backup) == before


def test_a_video_that_was_only_touched_is_held_and_one_that_changed_is_named(clips, tmp_path):
    touched, changed = (shutil.copy(clips[0] / f"clip-0{number}.mp4", tmp_path) for number in (0, 1))
    with nextclip.open(tmp_path / "live") as project:
        project.add([touched, changed])
    os.utime(touched, (1, 1))
    with Path(changed).open("r+b") as file:
        file.write(b"same size")
    assert back_up(tmp_path / "live", tmp_path / "backup")[0].missing == ["clip-01.mp4"]
    assert list(contents(tmp_path / "backup/videos").values()) == [(clips[0] / "clip-00.mp4").read_bytes()]


def test_it_restores_from_a_read_only_mount(backup, live, tmp_path):
    (mount := tmp_path / "mount").mkdir()
    if subprocess.run(["mount", "--bind", "-o", "ro", backup, mount], capture_output=True).returncode:
        mount = backup  # only root may mount; for anyone else the modes do the same
        subprocess.run(["chmod", "-R", "a-w", backup], check=True)
    before = contents(backup)
    try:
        restore(mount, tmp_path / "new")
    finally:
        subprocess.run(["chmod", "-R", "u+w", backup] if mount == backup else ["umount", mount], check=True)
    assert (answers(tmp_path / "new"), contents(backup)) == (answers(live), before)


def test_a_project_in_use_can_be_restored_from(live, tmp_path):
    with nextclip.open(live) as project:
        project.annotate_video("clip-01.mp4", "bounce", [])
        assert restore(live, tmp_path / "new")[0].answers == 2


def test_no_token_is_revived_and_the_restored_project_is_not_left_open(live, tmp_path):
    with nextclip.open(live) as project:
        token = project.create_token("admin")
        back_up(live, tmp_path / "backup")
        project.revoke_token(token.id)
    with nextclip.open(tmp_path / "new") as project:
        made_for_it = project.create_token("admin")
    restore(tmp_path / "backup", tmp_path / "new")
    for folder in ("backup", "new"):
        with grpc_server(tmp_path / folder) as server:
            for secret in (token.secret, None):
                with (
                    nextclip.connect(server.address, token=secret) as client,
                    pytest.raises(nextclip.Unauthenticated),
                ):
                    client.status()
    with nextclip.open(tmp_path / "new") as project:
        assert [known.id for known in project.tokens()] == [made_for_it.id]


def test_a_link_is_ended_and_its_secrets_stay_behind(live, tmp_path):
    stored = Deployment(load_settings(project=live)).open("default", create=False)
    with stored.database.write() as db:
        links.save(db, CreateLinkRequest("cvat", "http://cvat.invalid", "", 1), "sealed the-platforms-token")
        (link,) = links.active(db)
    stored.close()
    back_up(live, tmp_path / "backup")
    assert restore(tmp_path / "backup", tmp_path / "new")[0].had_links
    for folder in (tmp_path / "backup", tmp_path / "new"):
        with nextclip.open(folder) as project:
            assert project.links() == []
        held = b"".join(contents(folder).values())
        assert b"the-platforms-token" not in held and link.secret.encode() not in held


def test_projects_and_back_ups_are_private_to_their_owner(backup, tmp_path):
    (tmp_path / "there").mkdir(0o755)
    for folder in (tmp_path / "there", tmp_path / "new"):
        nextclip.open(folder, project_name="second").close()
        nextclip.open(folder).close()
    for folder in (backup, tmp_path / "there", tmp_path / "new", tmp_path / "there/projects/second"):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_no_answer_is_lost_when_the_process_opens_its_own_database_files(live, tmp_path):
    def in_a_terminal(video):
        subprocess.run([*COMMAND, "annotate", video, "1:9", "-l", "bounce", "-p", live], check=True)

    with nextclip.open(live) as project:
        project.annotate_video("clip-01.mp4", "bounce", [])
        shutil.copytree(live, tmp_path / "copy")
        in_a_terminal("clip-02.mp4")
        project.annotate_video("clip-03.mp4", "bounce", [])
        nextclip.open(live).close()
        in_a_terminal("clip-04.mp4")
        project.annotate_video("clip-05.mp4", "bounce", [])
        assert len(project.annotations()) == 6
    assert [video for video, _ in answers(live)] == [f"clip-0{number}.mp4" for number in range(6)]
    assert not (live / "nextclip.db-wal").exists()


def test_a_database_that_another_tool_copied_opens_and_takes_answers(live):
    with sqlite3.connect(live / "nextclip.db") as db:
        db.execute("PRAGMA journal_mode=DELETE")
    db.close()
    with nextclip.open(live) as project:
        project.annotate_video("clip-01.mp4", "bounce", [])
    assert len(answers(live)) == 2
