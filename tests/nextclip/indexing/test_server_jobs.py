"""What a server does around indexing: cancelling, watching, answering for gateways, and forgetting."""

import contextlib
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from sqlalchemy import func, select

import nextclip
from nextclip.client.local import LocalBackend
from nextclip.indexing.new_files import NewFiles
from nextclip.indexing.part_jobs import PartIndexer
from nextclip.operations.dispatch import answer_for_gateways
from nextclip.runtime.projects import Projects
from nextclip.runtime.workspace import Workspace
from nextclip.store.db.schema.jobs import calls, requests
from nextclip.store.db.schema.labels import tasks
from nextclip.store.tables import expiry
from nextclip.values.requests.detections import DetectRequest
from nextclip.values.settings import load_settings
from tests.support.serving import serve_process, serving, wait_until


def count(database, table):
    with database.read() as db:
        return db.scalar(select(func.count()).select_from(table))


def test_an_addition_can_be_cancelled_and_resumed(clips, tmp_path, monkeypatch):
    go_on, index = threading.Event(), PartIndexer.__call__
    monkeypatch.setattr(PartIndexer, "__call__", lambda *call: go_on.wait(120) and index(*call))
    files = [clips[0] / "clip-00.mp4", clips[0] / "clip-01.mp4"]
    with serving(tmp_path) as project, ThreadPoolExecutor(1) as beside:
        adding = beside.submit(project.add, files, progress=False)
        try:
            wait_until(project.videos)
            assert "cancelled" in project.cancel(project.operations()[0].id).error
            with pytest.raises(nextclip.NotReady, match="cancelled"):
                adding.result()
            wait_until(lambda: not project.videos())
        finally:
            go_on.set()

        assert project.indexing().stage == "" and len(project.add(files).added) == 2


def test_a_file_is_new_once_it_has_stopped_growing_and_again_if_it_changes(tmp_path):
    patient, eager = NewFiles([tmp_path]), NewFiles([tmp_path], quiet_seconds=1e-9)
    seen = []
    for content in (b"1", b"12", b"12", b"12", b"123", b"123"):
        if not seen or (tmp_path / "a.mp4").read_bytes() != content:
            (tmp_path / "a.mp4").write_bytes(content)
        seen.append([file.size for file in eager.complete()])

    assert seen == [[], [], [2], [], [], [3]]
    assert patient.complete(trust_old=True) == []


def test_serve_watches_a_folder_and_leaves_no_process_when_it_is_killed(clips, tmp_path):
    (tmp_path / "in").mkdir()
    arguments = ("serve", tmp_path / "in", "--watch", "-p", tmp_path / "project")
    with (
        serve_process(tmp_path / "log", *arguments) as (process, address),
        nextclip.connect(address) as project,
    ):
        (tmp_path / "in" / "monday").mkdir()
        shutil.copy(clips[0] / "clip-00.mp4", tmp_path / "in" / "monday" / "a.mp4")
        wait_until(lambda: project.status().clips)
        assert project.select("bounce")[0].video == "monday/a.mp4"

        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()

        def runs(child):
            with contextlib.suppress(psutil.NoSuchProcess):
                return child.status() != psutil.STATUS_ZOMBIE

        assert len(children) > 3 and wait_until(lambda: not any(map(runs, children)), 30)


def test_a_gateway_has_the_coordinator_answer_what_reads_the_whole_pool(folder, clips, monkeypatch):
    monkeypatch.setattr(DetectRequest, "whole_pool", True)
    with contextlib.ExitStack() as running:
        gateway, server = (
            running.enter_context(contextlib.closing(Projects(load_settings(project=folder), part)))
            for part in ("gateway", "server")
        )
        answer_for_gateways(server.machinery)
        server.open().coordinate()
        through, direct = (nextclip.Project(LocalBackend(role.open())) for role in (gateway, server))
        through.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])

        assert through.detect("clip-03.mp4", "bounce") == direct.detect("clip-03.mp4", "bounce") != []
        with pytest.raises(nextclip.NotFound, match="no video"):
            through.detect("clip-99", "bounce")
        assert "catalogues" not in vars(gateway.open()) and count(gateway.open().database, calls) == 0


def test_old_keys_and_unanswered_tasks_are_forgotten_but_no_answer(folder):
    with nextclip.open(folder) as project:
        answered, _, released = project.select("bounce", 3)
        project.annotate(answered, [])
        project.release(released)
    with contextlib.closing(Workspace(load_settings(project=folder))) as workspace:
        database, left = workspace.database, []
        for later in (0, expiry.KEPT_SECONDS - 3600, expiry.KEPT_SECONDS + 3600):
            with database.write() as db:
                expiry.delete_expired(db, time.time() + later)
            left.append((count(database, tasks), count(database, requests) > 0))

    assert left == [(3, True), (3, True), (1, False)]
    with nextclip.open(folder) as project:
        assert len(project.annotations()) == 1 and len(project.select("bounce", 11)) == 11
