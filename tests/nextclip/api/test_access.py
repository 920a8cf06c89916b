"""Tokens, roles, projects, rates and TLS."""

import subprocess

import pytest

import nextclip
from nextclip.values.requests.exports import DownloadRequest
from tests.support.erasure import own_copy
from tests.support.serving import grpc_server, wait_until

OPERATOR = "the-operators-own-token"


@pytest.fixture
def address(folder):
    with grpc_server(folder, operator_token=OPERATOR) as server:
        yield server.address


@pytest.fixture
def operator(address):
    with nextclip.connect(address, token=OPERATOR) as client:
        yield client


def test_off_loopback_a_server_without_tokens_does_not_start(folder):
    with (
        pytest.raises(nextclip.NotReady, match="nextclip tokens create"),
        grpc_server(folder, host="0.0.0.0"),
    ):
        pass


def test_a_call_without_a_known_token_is_refused_and_learns_nothing_about_projects(address, clips):
    for project, token in [("default", None), ("default", "nc_guess"), ("absent", "nc_guess")]:
        with nextclip.connect(address, project, token) as client:
            for call in (client.status, lambda: client.add(clips[0] / "clip-00.mp4")):
                with pytest.raises(nextclip.Unauthenticated):
                    call()


def test_an_annotator_labels_but_neither_adds_videos_nor_makes_tokens(address, operator, clips):
    with nextclip.connect(address, token=operator.create_token("annotator").secret) as annotator:
        annotator.annotate(annotator.select("bounce")[0], [])
        for call in (
            lambda: annotator.add(clips[0]),
            lambda: annotator.create_token("admin"),
            annotator.tokens,
        ):
            with pytest.raises(nextclip.PermissionDenied, match="admin"):
                call()


def test_an_annotator_detects_in_the_pools_videos_but_cannot_download_the_originals(
    address, operator, clips, tmp_path
):
    operator.add(own_copy(clips[0] / "clip-03.mp4", tmp_path / "sent.mp4"))
    operator.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])
    with nextclip.connect(address, token=operator.create_token("annotator").secret) as annotator:
        assert (
            annotator.detect(tmp_path / "sent.mp4", "bounce") == annotator.detect("sent.mp4", "bounce") != []
        )
        with pytest.raises(nextclip.NotFound):
            annotator._backend.call(DownloadRequest(annotator.videos()[-1].id))
        with pytest.raises(nextclip.PermissionDenied):
            annotator.detect(own_copy(clips[0] / "clip-04.mp4", tmp_path / "outside.mp4"), "bounce")


def test_the_first_token_closes_a_project_on_loopback_and_revoking_it_opens_nothing(folder):
    with grpc_server(folder) as server, nextclip.connect(server.address) as anyone:
        token = anyone.create_token("admin")
        with pytest.raises(nextclip.Unauthenticated):
            anyone.status()
        with nextclip.connect(server.address, token=token.secret) as admin:
            admin.revoke_token(token.id)
    with (
        grpc_server(folder) as server,
        nextclip.connect(server.address) as anyone,
        pytest.raises(nextclip.Unauthenticated),
    ):
        anyone.status()


def test_a_token_opens_only_its_own_project(address, operator, clips):
    operator.create_project("second")
    with nextclip.connect(f"{address}/second", token=OPERATOR) as second:
        token = second.create_token("admin").secret
    with nextclip.connect(address, "second", token) as admin:
        admin.add(clips[0] / "clip-01.mp4")
        assert [task.video for task in admin.select("bounce", 9)] == ["clip-01.mp4"]
        with pytest.raises(nextclip.PermissionDenied, match="operator"):
            admin.create_project("third")
    with nextclip.connect(address, token=token) as stranger, pytest.raises(nextclip.Unauthenticated):
        stranger.status()
    assert (operator.projects(), operator.status().labels) == (["default", "second"], ())


def test_a_token_is_stored_only_as_a_hash_and_ends_when_revoked(address, operator, folder):
    token = operator.create_token("admin", "a platform")
    assert [(known.id, known.name) for known in operator.tokens()] == [(token.id, "a platform")]
    assert not any(token.secret.encode() in path.read_bytes() for path in folder.glob("nextclip.db*"))

    def refused():
        try:
            client.status()
        except nextclip.Unauthenticated:
            return True

    with nextclip.connect(address, token=token.secret) as client:
        assert not refused()
        operator.revoke_token(token.id)
        wait_until(refused, 30)


def test_a_token_that_calls_too_fast_is_told_to_slow_down(folder):
    with (
        grpc_server(folder, operator_token=OPERATOR, calls_per_second=1) as server,
        nextclip.connect(server.address, token=OPERATOR) as client,
    ):
        client.status()
        with pytest.raises(nextclip.LimitExceeded, match="1 calls a second"):
            for _ in range(100):
                client.status()


def test_with_a_certificate_the_server_speaks_only_tls(folder, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    request = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-keyout",
        key,
        "-out",
        certificate,
    ]
    subprocess.run([*request, *subject], check=True, capture_output=True)
    with grpc_server(folder, tls_key=key, tls_certificate=certificate) as server:
        with nextclip.connect(server.address, ca=certificate) as client:
            assert client.status().clips == 12
        with (
            nextclip.connect(server.address.removeprefix("grpcs://")) as plain,
            pytest.raises(nextclip.Unavailable),
        ):
            plain.status()
