"""Old projects, back-ups and erasing, on PostgreSQL."""

import shutil

import psycopg

import nextclip
from nextclip.values.settings import load_settings
from tests.support import first_release
from tests.support.erasure import files_holding, label_a_secret_video
from tests.support.projects import copy_between
from tests.support.serving import grpc_server, serving


def test_a_project_of_the_first_release_opens_whole(servers, tmp_path):
    old, url = first_release.unpack(tmp_path), servers.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute((old / "postgresql.sql").read_text())
    shutil.copytree(old / "back-up", old / "storage/default", ignore=shutil.ignore_patterns("nextclip.db"))
    operator = "the-operators-own-token"
    settings = {"database_url": url, "storage_url": str(old / "storage"), "operator_token": operator}
    with grpc_server(None, **settings) as server, nextclip.connect(server.address, token=operator) as project:
        first_release.check_whole(project, old)
        assert [token.name for token in project.tokens()] == ["vendor"]


def test_an_erased_video_is_in_no_file_of_the_tables_or_the_storage(servers, folder, clips, tmp_path):
    url, storage = servers.new_database(), tmp_path / "storage"
    copy_between(load_settings(project=folder), load_settings(database_url=url, storage_url=str(storage)))
    with (
        psycopg.connect(url, autocommit=True) as connection,
        serving(None, database_url=url, storage_url=str(storage)) as project,
    ):
        number = connection.execute(
            "SELECT oid FROM pg_database WHERE datname = current_database()"
        ).fetchone()[0]

        def found():
            connection.execute("CHECKPOINT")
            return files_holding(servers.disk / f"postgres/base/{number}", traces) | files_holding(
                storage, traces
            )

        traces, name = label_a_secret_video(project, clips, tmp_path)
        assert found()
        project.remove_videos(name, erase=True)
        assert found() == {}
        assert len(project.select("bounce", 20)) == 12


def test_a_clusters_back_up_holds_every_project_and_new_rows_follow_the_restored(
    cluster_settings, folder, tmp_path
):
    with nextclip.open(folder) as project:
        project.annotate_video("clip-00.mp4", "bounce", [nextclip.Action(5, 30)])
        project.create_project("second")
    copy_between(load_settings(project=folder), load_settings(**cluster_settings))
    with serving(None, **cluster_settings) as project:
        assert project.annotate_video("clip-01.mp4", "bounce", []).annotations[0].id == 2
    copy_between(load_settings(**cluster_settings), load_settings(project=tmp_path / "back"))
    with nextclip.open(tmp_path / "back") as project:
        assert (project.projects(), len(project.annotations())) == (["default", "second"], 2)
        assert {video.state for video in project.videos()} == {"ready"}
