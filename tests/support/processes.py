"""Real servers as child processes on loopback, which a test can kill, freeze and start again."""

import contextlib
import os
import shutil
import socket
import subprocess
from pathlib import Path

import psutil
import pytest

from tests.support.serving import wait_until

_TOOLS = Path(__file__).resolve().parents[2] / ".tools" / "bin"
_handed_out = set()


def program(name):
    """Skips the test if it is not installed. `.ci/run` installs them all."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = os.pathsep.join([str(_TOOLS), os.environ["PATH"], "/usr/sbin", *debian])
    return shutil.which(name, path=path) or pytest.skip(f"needs {name}, which .ci/run installs")


def free_port():
    """From below the range that the system hands to clients, so that it stays free across a restart."""
    for port in range(20_000 + os.getpid() % 100 * 100, 32_000):
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            if port not in _handed_out:
                _handed_out.add(port)
                return port
    raise OSError("no free port")


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    def __init__(self, log, command, ready, env=None, **options):
        """`ready` is a port, or a function of what has been logged since the start."""
        self.log, self._command, self._ready = log, [str(part) for part in command], ready
        self._options = {"env": {**os.environ, **(env or {})}, "cwd": log.parent, **options}
        self.process = None

    def start(self):
        with self.log.open("a") as output:
            self._logged_before = output.tell()
            self.process = psutil.Popen(
                self._command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **self._options
            )
        return self

    def wait(self):
        def ready():
            said = self.log.read_bytes()[self._logged_before :].decode(errors="replace")
            assert self.process.poll() is None, said[-3000:]
            return self._ready(said) if callable(self._ready) else accepts(self._ready)

        wait_until(ready, 180)
        return self

    def family(self):
        try:
            return [self.process, *self.process.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    def signal_all(self, method):
        members = self.family()
        for member in members:
            with contextlib.suppress(psutil.NoSuchProcess):
                getattr(member, method)()
        return members

    def kill(self):
        """`kill -9`, of its children too."""
        if self.process:
            self.signal_all("suspend")  # so that none starts another meanwhile
            members = self.signal_all("kill")
            self.process.wait()
            wait_until(lambda: not any(map(is_alive, members)))

    def restart(self):
        self.kill()
        return self.start().wait()


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
