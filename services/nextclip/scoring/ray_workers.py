"""Workers that are Ray's. This is the only module that imports Ray, and only after muting it."""

import logging
import os
import secrets
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

_STAY_ON_THIS_MACHINE = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "disabled://",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # bind to loopback, and look for no outward address
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # under `uv run`, do not rebuild the environment for workers
}


def _call(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


class RayWorkers:
    """Starts a Ray of its own on this machine. Make it in the main thread: Ray's processes die with it."""

    def __init__(self, count: int) -> None:
        os.environ.update(_STAY_ON_THIS_MACHINE)
        os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))
        import ray

        # Without this file in its home, Ray probes cloud metadata addresses even with usage reports off.
        self._home = tempfile.TemporaryDirectory(prefix="nextclip-ray-")
        Path(self._home.name, "ray_bootstrap_config.yaml").write_text("{}\n")
        home = str(Path.home())
        os.environ["HOME"] = self._home.name
        try:
            ray.init(
                "local", num_cpus=count, num_gpus=0, include_dashboard=False, logging_level=logging.ERROR
            )
        finally:
            os.environ["HOME"] = home
        self._ray = ray
        self._remote_call = ray.remote(_call)
        self._closing = threading.Event()
        self._in_use = threading.Lock()

    def share(self, value: object) -> object:
        with self._in_use:
            self._check_open()
            return self._ray.put(value)

    def map(self, function: Callable[..., Any], calls: Sequence[tuple[Any, ...]]) -> list[Any]:
        with self._in_use:
            self._check_open()
            results = [self._remote_call.remote(function, *arguments) for arguments in calls]
            while self._ray.wait(results, num_returns=len(results), timeout=0.2)[1]:
                self._check_open()
            return self._ray.get(results)

    def close(self) -> None:
        self._closing.set()
        with self._in_use:
            self._ray.shutdown()
        self._home.cleanup()

    def _check_open(self) -> None:
        if self._closing.is_set():
            raise CancelledError
