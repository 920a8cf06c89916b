"""The HTTP server as a program meets it."""

import httpx
import pytest
from fastapi import APIRouter

import nextclip
from nextclip.values.errors import Unavailable
from nextclip.values.limits import LARGEST_MESSAGE
from tests.support.page import http_server
from tests.support.serving import wait_until

ANSWER = {"video": "clip-00.mp4", "answers": [{"label": "bounce", "actions": []}], "request_id": "first"}
ANNOTATE = "/api/call/Annotate"


def acting(**action):
    return {"answers": [{"label": "bounce", "actions": [action]}]}


@pytest.fixture
def client(folder):
    probes = APIRouter()
    probes.add_api_route("/healthz", lambda: "ok")
    probes.add_api_route("/label-studio/default/health", lambda: "up")
    with (
        http_server(folder, [probes], allowed_hosts=["labels.test"]) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=120) as client,
    ):
        yield client


@pytest.mark.parametrize(
    "host",
    ["localhost:1", "[::1]:1", "127.0.0.2:1", "labels.test", "LABELS.test:1", "host.docker.internal:1"],
)
def test_answers_to_addresses_and_allowed_names(client, host):
    assert client.post("/api/call/GetStatus", json={}, headers={"Host": host}).json()["clips"] == 12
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
    assert client.get("/api/session", headers=headers).status_code == 403
    assert client.get("/label-studio/default/health", headers=headers).status_code == 403
    assert client.post(ANNOTATE, json=ANSWER, headers=headers).status_code == 403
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
        (acting(start_frame=5, end_frame=500), 400, "outside the video"),
        (acting(start_frame=5), 400, "end_frame"),
        ({"annotator": "x" * LARGEST_MESSAGE}, 413, "larger than the limit"),
    ],
    ids=["video", "span", "field", "size"],
)
def test_a_bad_answer_is_refused_with_its_cause(client, change, status, cause):
    response = client.post(ANNOTATE, json=ANSWER | change)
    assert (response.status_code, cause in response.json()["message"]) == (status, True)


def test_an_answer_and_its_undoing_can_each_be_repeated(client, folder):
    undo = ("/api/call/Withdraw", {"annotation": 1, "request_id": "second"})
    for path, request in [(ANNOTATE, ANSWER), (ANNOTATE, ANSWER), undo, undo, (ANNOTATE, ANSWER)]:
        client.post(path, json=request).raise_for_status()
    with nextclip.open(folder) as project:
        assert [annotation.withdrawn for annotation in project.annotations()] == [True]


def test_work_kept_for_another_project_is_not_stored_in_this_one(client):
    response = client.post(ANNOTATE, json=ANSWER, headers={"Nextclip-Project-Key": "earlier"})
    assert (response.status_code, "another project" in response.text) == (503, True)


def test_a_port_in_use_is_named(client, folder):
    with pytest.raises(Unavailable, match="--http-port"), http_server(folder, http_port=client.base_url.port):
        pass


def sign_in(client, token, project=""):
    client.post("/api/sign-in", json={"project": project, "token": token.secret}).raise_for_status()
    return client.get("/api/session").json()


def test_sign_in_takes_the_name_in_the_header_and_says_why_it_has_ended(client, store):
    shown = client.get("/api/session").json()["project"]
    token = store.create_token("annotator", "first")
    assert client.get("/api/session").json()["message"] == "Sign in with a token."
    session = sign_in(client, token, shown)
    assert (session["project"], session["name"], session["role"]) == (shown, "first", "annotator")
    store.revoke_token(token.id)
    assert "was revoked" in wait_until(lambda: client.get("/api/session").json().get("message"))


def test_one_persons_unsent_work_is_not_stored_under_anothers_token(client, store):
    first, second = (sign_in(client, store.create_token("annotator")) for _ in range(2))
    response = client.post(ANNOTATE, json=ANSWER, headers={"Nextclip-Project-Key": first["key"]})
    assert (response.status_code, "Someone else" in response.text, store.annotations()) == (401, True, [])
    assert client.post(ANNOTATE, json=ANSWER, headers={"Nextclip-Project-Key": second["key"]}).is_success


def test_an_annotator_views_the_videos_and_cannot_remove_them(client, store):
    sign_in(client, store.create_token("annotator"))
    assert client.get("/api/preview.jpg", params={"video": "clip-00.mp4", "start": 0, "end": 9}).is_success
    assert client.post("/api/call/RemoveVideos", json={"videos": ["clip-00.mp4"]}).status_code == 403
