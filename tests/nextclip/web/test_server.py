"""The HTTP server as a program meets it."""

import httpx
import pytest
from fastapi import APIRouter

import nextclip
from nextclip.values.errors import Unavailable
from nextclip.values.limits import LARGEST_MESSAGE
from tests.support.page import http_server

ANSWER = {"video": "clip-00.mp4", "actions": {"bounce": []}, "request_id": "first"}


@pytest.fixture
def client(folder):
    probes = APIRouter()
    probes.add_api_route("/healthz", lambda: "ok")
    with (
        http_server(folder, [probes], allowed_hosts=["labels.test"]) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=120) as client,
    ):
        yield client


@pytest.mark.parametrize("host", ["localhost:1", "[::1]:1", "127.0.0.2:1", "labels.test", "LABELS.test:1"])
def test_answers_to_addresses_and_allowed_names(client, host):
    assert client.get("/api/status", headers={"Host": host}).json()["status"]["clips"] == 12
    assert client.get("/healthz", headers={"Host": host}).json() == "ok"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test", "Origin": "http://localhost.other.test"},
        {"Host": "["},
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_read_nor_write(client, folder, headers):
    assert client.get("/api/clips", headers=headers).status_code == 403
    assert client.post("/api/annotate", json=ANSWER, headers=headers).status_code == 403
    with nextclip.open(folder) as project:
        assert project.annotations() == []


def test_a_link_from_another_site_opens_the_page(client):
    page = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert "<title>nextclip</title>" in page.text
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"video": "nowhere.mp4"}, 404, "has no video 'nowhere.mp4'"),
        ({"actions": {"bounce": [{"start_frame": 5, "end_frame": 500}]}}, 400, "outside the video"),
        ({"actions": {"bounce": [{"start_frame": 5}]}}, 400, "end_frame: Field required"),
        ({"annotator": "x" * LARGEST_MESSAGE}, 413, "larger than the limit"),
    ],
    ids=["video", "span", "field", "size"],
)
def test_a_bad_answer_is_refused_with_its_cause(client, change, status, cause):
    response = client.post("/api/annotate", json=ANSWER | change)
    assert (response.status_code, cause in response.json()["message"]) == (status, True)


def test_an_answer_and_its_undoing_can_each_be_repeated(client, folder):
    for path in ["annotate", "annotate", "annotate/undo", "annotate/undo", "annotate"]:
        client.post(f"/api/{path}", json=ANSWER).raise_for_status()
    with nextclip.open(folder) as project:
        assert [annotation.withdrawn for annotation in project.annotations()] == [True]


def test_work_kept_for_another_project_is_not_stored_in_this_one(client):
    response = client.post("/api/annotate", json=ANSWER, headers={"Nextclip-Project-Key": "earlier"})
    assert (response.status_code, "another project" in response.text) == (503, True)


def test_a_port_in_use_is_named(client, folder):
    with pytest.raises(Unavailable, match="--http-port"), http_server(folder, http_port=client.base_url.port):
        pass
