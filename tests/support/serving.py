"""Real servers on loopback, in this process or in one of their own."""

import contextlib
import re
import subprocess
import sys
import time

import nextclip
from nextclip.api.server import GrpcServer
from nextclip.runtime.projects import Projects
from nextclip.values.settings import load_settings

COMMAND = [sys.executable, "-m", "nextclip"]


def wait_until(condition, seconds=120):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


@contextlib.contextmanager
def grpc_server(folder, **settings):
    with contextlib.closing(Projects(load_settings(project=folder, port=0, **settings))) as projects:
        server = GrpcServer(projects)
        server.start()
        server.mark_ready()
        try:
            yield server
        finally:
            server.stop()


@contextlib.contextmanager
def serving(folder, **settings):
    """A client of a server in this process."""
    with grpc_server(folder, **settings) as server, nextclip.connect(server.address) as project:
        yield project


@contextlib.contextmanager
def serve_process(log, *arguments, **options):
    """Runs a command such as `serve` until it is ready. Yields the process and its gRPC address."""
    with log.open("w") as output:
        ports = ["--port", "0", "--http-port", "0"]
        process = subprocess.Popen(
            [*COMMAND, *map(str, arguments), *ports], stdout=output, stderr=output, **options
        )

    def address():
        assert process.poll() is None, log.read_text()
        return re.search(r"--server (\S+)", log.read_text())

    try:
        yield process, wait_until(address, 240)[1]
    finally:
        process.terminate()
        process.wait(60)
