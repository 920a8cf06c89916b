"""The cluster's roles, one for each process. They are set up by settings alone, and log JSON."""

import contextlib
import logging
import signal
import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nextclip.cli.output import counted, say
from nextclip.cli.warm_up import warming_up
from nextclip.values.errors import NextclipError, Unavailable

if TYPE_CHECKING:
    from nextclip.runtime.machinery import Part
    from nextclip.runtime.projects import Projects

_log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 300  # for servers that are starting at the same time
_NEW_PROJECT_SECONDS = 1
_DRAIN_SECONDS = 20


def gateway() -> None:
    """Answer gRPC and serve the page for a cluster. Run any number."""
    from nextclip.api.metrics_port import observing
    from nextclip.api.server import GrpcServer
    from nextclip.platforms.service import Platforms
    from nextclip.web.server import HttpServer

    with _role("gateway") as (projects, stopping), contextlib.ExitStack() as running:
        metrics = running.enter_context(observing(projects))
        server = GrpcServer(projects)
        platforms = Platforms(projects)
        running.callback(platforms.stop)
        page = HttpServer(projects, [platforms.router])
        running.callback(page.stop)
        server.start()
        page.start()
        platforms.start()
        server.mark_ready()
        _log.info("Ready.", extra={"grpc": server.address, "page": page.url, "metrics": metrics})
        stopping.wait()
        _log.info("Draining.")
        server.stop(_DRAIN_SECONDS)


def coordinator() -> None:
    """Rank and index for a cluster. Run two, and one stands by."""
    from nextclip.api.metrics_port import observing
    from nextclip.operations.dispatch import answer_for_gateways

    with _role("server") as (projects, stopping), observing(projects) as metrics:
        answer_for_gateways(projects.machinery)
        projects.ready.set()
        _log.info("Ready.", extra={"metrics": metrics})
        while not stopping.is_set():
            try:
                for workspace in projects.every():
                    workspace.coordinate()
            except NextclipError as error:
                _log.warning("%s", error)
            stopping.wait(_NEW_PROJECT_SECONDS)


def migrate() -> None:
    """Bring every project's schema up to date."""
    with _role("gateway", serves=False) as (projects, _):
        say(f"The schema of {counted(len(projects.every()), 'project')} is up to date.")


@contextlib.contextmanager
def _role(part: "Part", serves: bool = True) -> Iterator[tuple["Projects", threading.Event]]:
    from nextclip.runtime.projects import Projects
    from nextclip.values.settings import load_settings

    _log_as_json()
    settings, deadline = load_settings(), time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            projects = Projects(settings, part)
            break
        except Unavailable as error:
            if time.monotonic() > deadline:
                raise
            _log.warning("Waiting to start: %s", error)
            time.sleep(1)
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    with contextlib.closing(projects), warming_up(settings.warm_up and serves):
        yield projects, stopping
    _log.info("Stopped.")


def _log_as_json() -> None:
    import structlog

    fields = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.stdlib.add_logger_name,
        structlog.stdlib.ExtraAdder(),
        structlog.processors.TimeStamper("iso"),
        structlog.processors.format_exc_info,
    ]
    handler = logging.StreamHandler()
    render = structlog.processors.JSONRenderer()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(render, foreign_pre_chain=fields))  # type: ignore[arg-type]
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("nextclip").setLevel(logging.INFO)


COMMANDS = {"Operate": {"gateway": gateway, "coordinator": coordinator, "migrate": migrate}}
