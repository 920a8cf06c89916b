"""Starts or joins Ray. This is the only module that imports it, and only after muting it."""

import contextlib
import functools
import logging
import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "disabled://",
    "RAY_ENABLE_AUTO_CONNECT": "0",  # or a call that outlives a lost cluster starts a Ray here
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # under `uv run`, do not rebuild the environment for workers
}
ONE_MACHINE = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # bind to loopback; look for no outward address


def quiet_home(folder: Path) -> dict[str, str]:
    """Without this file in its home, Ray probes cloud metadata addresses even with usage reports off."""
    (folder / "ray_bootstrap_config.yaml").write_text("{}\n")
    return {"HOME": str(folder), "USERPROFILE": str(folder)}  # Windows reads only the second


@contextlib.contextmanager
def _environment(values: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values.keys() - before.keys():
            del os.environ[name]
        os.environ.update(before)


class RaySession:
    """Make a local one in the main thread: Ray's processes end with the thread that started them."""

    def __init__(self, address: str, cores: int) -> None:
        """With no `address`, start a Ray of `cores` on this machine."""
        os.environ.update(QUIET)
        os.environ.setdefault("RAY_CLIENT_RECONNECT_GRACE_PERIOD", "5")
        if not address:
            os.environ.update(ONE_MACHINE)
            os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))
        import ray

        self.ray: Any = ray
        self.remote: Any = functools.cache(ray.remote)
        self._home = tempfile.TemporaryDirectory(prefix="nextclip-ray-")
        self._janitor: subprocess.Popen[bytes] | None = None
        if address:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
            return
        janitor = [sys.executable, "-P", str(Path(__file__).with_name("ray_janitor.py")), self._home.name]
        self._janitor = subprocess.Popen(janitor, stdin=subprocess.PIPE)
        with _environment(quiet_home(Path(self._home.name))):
            ray.init(
                "local", num_cpus=cores, num_gpus=0, include_dashboard=False, logging_level=logging.ERROR
            )

    def on_node(self, node: str) -> object:
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        return NodeAffinitySchedulingStrategy(node, soft=True)

    def is_fault_of_the_task(self, error: Exception) -> bool:
        """As against a fault of the cluster, which says nothing about the job."""
        return isinstance(error, self.ray.exceptions.RayTaskError)

    def has_killed_its_worker(self, error: Exception) -> bool:
        faults = self.ray.exceptions
        return isinstance(error, faults.WorkerCrashedError | faults.OutOfMemoryError)

    def close(self) -> None:
        self.ray.shutdown()
        if self._janitor:
            self._janitor.communicate()
        self._home.cleanup()
