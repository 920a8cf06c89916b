"""A bucket that refuses for good is not an outage. The S3 here is a stand-in that gives one answer."""

import http.server
import threading

import pytest

import nextclip
from nextclip.store.files.storage import Storage
from tests.support.serving import serving


@pytest.fixture
def s3_answering(monkeypatch):
    answer = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            body = f"<Error><Code>{answer['code']}</Code><Message>No.</Message></Error>".encode()
            self.send_response(answer["status"])
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body * (self.command == "GET"))

        def do_HEAD(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.server_port}")
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_EC2_METADATA_DISABLED"):
            monkeypatch.setenv(name, "true")
        yield lambda status, code: answer.update(status=status, code=code)
        server.shutdown()


@pytest.mark.parametrize(
    ("status", "code", "cause"), [(403, "AccessDenied", "ACCESS_DENIED"), (301, "PermanentRedirect", "301")]
)
def test_an_addition_ends_with_the_cause(s3_answering, tmp_path, status, code, cause):
    s3_answering(status, code)
    with serving(tmp_path, allowed_sources=["s3://films"]) as project:
        (skipped,) = project.add("s3://films/monday").skipped

    assert cause in skipped.reason and "AWS_REGION" in skipped.reason


def test_a_server_that_is_busy_is_an_outage(s3_answering):
    s3_answering(503, "SlowDown")
    with pytest.raises(nextclip.Unavailable):
        Storage("s3://films").details("a.mp4")
