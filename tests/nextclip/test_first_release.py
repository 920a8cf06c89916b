"""A project, a back-up and a detector file of release 0.1.0 open whole."""

import contextlib
import sqlite3
import stat

import numpy as np
import pytest

import nextclip
from nextclip.media import generated
from nextclip.operations.admin import backups
from nextclip.values.settings import load_settings
from tests.support import first_release
from tests.support.remux import remux
from tests.support.serving import grpc_server


@pytest.fixture
def old(tmp_path):
    return first_release.unpack(tmp_path)


def test_its_project_opens_whole_and_becomes_private(old):
    with nextclip.open(old / "project") as project:
        first_release.check_whole(project, old)
    assert stat.S_IMODE((old / "project").stat().st_mode) == 0o700


def test_its_tokens_work_as_they_did(old):
    said = first_release.said_in(old)
    with grpc_server(old / "project") as server:
        with nextclip.connect(server.address, token=said["token"]) as client:
            assert len(client.annotations()) == len(said["annotations"])
        with (
            nextclip.connect(server.address, token=said["revoked_token"]) as client,
            pytest.raises(nextclip.Unauthenticated),
        ):
            client.status()


def test_its_back_up_restores_whole_and_is_not_changed(old):
    before = (old / "back-up/nextclip.db").read_bytes()
    backups.restore(load_settings(project=old / "restored"), old / "back-up", lambda _: None)
    with nextclip.open(old / "restored") as project:
        first_release.check_whole(project, old)
    assert (old / "back-up/nextclip.db").read_bytes() == before


def test_a_back_up_that_it_did_not_finish_is_refused(old):
    with contextlib.closing(sqlite3.connect(old / "back-up/nextclip.db")) as db, db:
        db.execute("DELETE FROM videos")  # its rows went in last
    with pytest.raises(nextclip.NotReady, match="not finished"):
        backups.restore(load_settings(project=old / "restored"), old / "back-up", lambda _: None)


def test_a_platforms_token_that_it_kept_in_clear_is_in_no_file_afterwards(old):
    with contextlib.closing(sqlite3.connect(old / "project/nextclip.db")) as db, db:
        link = "1, 'cvat', 'http://cvat.invalid', 1, 'in-clear', 's', '[]', 1, '', 1, NULL, ''"
        db.execute(f"INSERT INTO links VALUES ({link})")
    with nextclip.open(old / "project") as project:
        assert len(project.links()) == 1
        assert not any(b"in-clear" in path.read_bytes() for path in (old / "project").glob("nextclip.db*"))


def test_its_detector_file_finds_what_it_found(old):
    then = first_release.said_in(old)["detection"]
    now = nextclip.Detector(old / "bounce.npz").detect(old / "recordings/cam2/c.mp4")[0]
    assert (now.label, now.start_frame, now.end_frame) == ("bounce", then["start_frame"], then["end_frame"])
    assert now.score == pytest.approx(then["score"], abs=0.02)


def test_the_labels_of_a_file_that_it_indexed_follow_a_remux_but_not_other_frames(old):
    recordings = old / "recordings"
    with contextlib.closing(sqlite3.connect(old / "project/nextclip.db")) as db, db:
        db.execute("UPDATE sources SET path = ? || path", [str(old)])
    remux(recordings / "cam2/c.mp4", recordings / "cam2/c.mp4")
    generated.write_clip(recordings / "a.mp4", np.random.default_rng(0), [20], 60)  # the same scene
    with nextclip.open(old / "project") as project:
        changes = {change.name: change for change in project.add(recordings).changed}
        assert (changes["cam2/c.mp4"].same_frames, changes["cam2/c.mp4"].carried_tracks) == (60, 1)
        assert changes["a.mp4"].same_frames <= 10
        acting = {stretch.video for stretch in project.watched("bounce") if stretch.actions}
        assert "cam2/c.mp4" in acting and "a.mp4" not in acting
