"""Old projects, back-ups and erasing, on PostgreSQL."""

import shutil

import psycopg

import nextclip
from tests.support import first_release
from tests.support.serving import grpc_server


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
