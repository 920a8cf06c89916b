"""One suite for each interface, on the laptop's part and on the cluster's."""

import contextlib
import importlib
import pkgutil
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow.parquet as pq
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import nextclip
from nextclip.runtime.machinery import Machinery
from nextclip.store.db import schema
from nextclip.store.db.database import Database, revisions, upgrade
from nextclip.store.db.schema import base
from nextclip.store.db.schema.labels import skips
from nextclip.store.files.feature_files import FeatureFiles
from nextclip.store.tables import annotations, label_names, versions
from nextclip.values.jobs import Job


@pytest.fixture
def machinery(column):
    with contextlib.closing(Machinery(column)) as opened:
        yield opened


@pytest.fixture
def stored(machinery):
    with contextlib.closing(machinery.deployment.open("default", create=True)) as opened:
        yield opened


def test_the_migrations_make_the_tables_that_the_code_expects(stored):
    for module in pkgutil.iter_modules(schema.__path__, "nextclip.store.db.schema."):
        importlib.import_module(module.name)
    with stored.database.migrating() as db:
        assert compare_metadata(MigrationContext.configure(db), base.metadata) == []


@pytest.mark.parametrize("revision", revisions()[:-1])
def test_a_project_of_each_earlier_schema_opens_with_its_labels(machinery, monkeypatch, revision):
    with monkeypatch.context() as patch:
        patch.setattr(Database, "migrate", lambda self: None)
        old = machinery.deployment.open("default", create=True)
    actions = '[{"start": 5, "end": 9, "box": null}]'
    with old.database.migrating() as db:
        upgrade(db, revisions()[0])
        for row in [
            "videos VALUES ('v', 90, 320, 240, 3, 90, 0, true, false)",
            "sources VALUES (1, 'v', 'a.mp4', 'a.mp4', '/a.mp4', 1, 1)",
            "labels VALUES ('dunk', 1)",
            f"annotations VALUES (1, 'v', 'dunk', 0, 90, '{actions}', 'x', NULL, 0, false, false)",
        ]:
            db.exec_driver_sql(f"INSERT INTO {row}")
        upgrade(db, revision)

    with machinery.deployment.open("default", create=False).database.read() as db:
        (kept,) = annotations.with_ids(db, [1])
    assert (kept.video, kept.label, kept.actions) == ("a.mp4", "dunk", (nextclip.Action(5, 9),))
    assert old.database.revision() == revisions()[-1]


def test_a_newer_schema_is_refused_untouched(machinery, stored):
    with stored.database.migrating() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(nextclip.NotReady, match="newer nextclip"):
        machinery.deployment.open("default", create=True)
    assert stored.database.revision() == "9999"


def test_writers_take_turns_even_from_separate_openings(machinery, stored):
    def count(_):
        database = machinery.deployment.open("default", create=False).database
        for _ in range(10):
            with database.write() as db:
                versions.labels_changed(db, [])  # reads the version, then writes it

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(count, range(4)))
    with stored.database.read() as db:
        assert versions.state(db).version == 40


def test_a_reader_keeps_its_view_and_a_failed_write_leaves_nothing(stored):
    with stored.database.read() as reading:
        assert versions.label_names(reading) == []
        with stored.database.write() as db:
            label_names.create(db, "kept")
        assert versions.label_names(reading) == []
    with pytest.raises(sa.exc.IntegrityError), stored.database.write() as db:
        label_names.create(db, "lost")
        db.execute(sa.insert(skips).values(clip_id=404, label="lost"))
    with stored.database.read() as db:
        assert versions.label_names(db) == ["kept"]


def test_projects_of_one_deployment_share_no_rows_files_or_locks(machinery, stored):
    other = machinery.deployment.open("team-2", create=True)
    with stored.database.write() as db:
        label_names.create(db, "dunk")
    content = stored.uploads.receive([b"video"])
    with other.database.read() as db, stored.database.holding("words"), other.database.holding("words"):
        assert (versions.label_names(db), other.uploads.find(content)) == ([], None)
    assert machinery.deployment.names() == ["default", "team-2"]
    with pytest.raises(nextclip.InvalidArgument, match="lower-case"):
        machinery.deployment.open('../"x', create=True)


def test_a_lock_has_one_holder_until_it_is_released(stored):
    first, second = stored.database.lock("coordinator"), stored.database.lock("coordinator")
    assert (first.try_acquire(), second.try_acquire()) == (True, False)
    first.release()
    assert (second.try_acquire(), first.is_held(), second.is_held()) == (True, False, True)
    second.release()


def test_features_come_back_as_written_and_a_failed_write_leaves_no_file(stored, monkeypatch):
    files = FeatureFiles(stored.storage)
    columns = {"points": np.arange(12, dtype=np.int32).reshape(4, 3), "seconds": np.linspace(0, 1, 4)}
    files.write("stream-1", "whole", columns)
    write_table = pq.write_table
    monkeypatch.setattr(pq, "write_table", lambda *args, **options: (write_table(*args, **options), 1 / 0))
    with pytest.raises(ZeroDivisionError):
        files.write("stream-1", "part", columns)
    np.testing.assert_equal(files.read("stream-1", "whole"), columns)
    assert [file.name for file in stored.storage.files("features")] == ["features/stream-1/whole.parquet"]
    files.delete_stream("stream-1")
    assert stored.storage.files("features") == []


def test_only_uploads_that_nobody_added_are_swept(stored, monkeypatch):
    added, forgotten = stored.uploads.receive([b"add", b"ed"]), stored.uploads.receive([b"forgotten"])
    stored.uploads.sweep({added})
    assert stored.uploads.details(forgotten)
    monkeypatch.setattr("nextclip.store.files.uploads._UNCLAIMED_SECONDS", -10)
    stored.uploads.sweep({added})
    assert (stored.uploads.find(added).read_bytes(), stored.uploads.find(forgotten)) == (b"added", None)


def test_an_upload_past_the_limit_is_refused_and_leaves_nothing(stored, monkeypatch):
    monkeypatch.setattr("nextclip.store.files.uploads.LARGEST_UPLOAD", 10)
    with pytest.raises(nextclip.LimitExceeded):
        stored.uploads.receive(iter(lambda: b"endless", None))
    assert stored.storage.files("videos") == []


def test_the_queue_delivers_by_project_and_kind_and_again_when_asked(machinery):
    queue, project = machinery.queue, uuid.uuid4().hex
    rank, add, others = Job(project, "rank", 1), Job(project, "add", 1), Job(f"{project}-2", "rank", 2)
    for job in (others, add, rank):
        queue.publish(job)

    assert queue.receive(project, "rank", 10) == rank
    queue.settle(rank, again_in=2)
    assert queue.receive(project, "rank", 0.05) is None
    assert queue.receive(project, "rank", 10) == rank
    queue.settle(rank)
    assert queue.receive(project, "rank", 0.05) is None
    assert queue.receive(project, "add", 10) == add


def test_a_waiting_receiver_gets_a_job_that_is_published_later(machinery):
    job = Job(uuid.uuid4().hex, "rank", 7)
    threading.Timer(0.1, machinery.queue.publish, [job]).start()
    assert machinery.queue.receive(job.project, "rank", 30) == job
