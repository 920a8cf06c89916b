"""A port for operators: Prometheus metrics, and the liveness and readiness probes."""

import contextlib
import socketserver
import threading
from collections.abc import Iterable, Iterator
from typing import Any
from wsgiref import simple_server

import prometheus_client
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from nextclip.runtime.projects import Projects
from nextclip.store.tables import jobs, long_operations, progress, rankings
from nextclip.values.errors import NextclipError, Unavailable

_GAUGES = {
    "leading": "1 if this process coordinates the project.",
    "clips": "Clips in the pool.",
    "leased_clips": "Clips that an annotator holds.",
    "stale_rankings": "Rankings in use that have not caught up with the labels.",
    "open_operations": "Operations that have not finished.",
    "outbox_jobs": "Jobs that the queue has not taken yet, counted up to 1,000.",
    "dead_jobs": "Jobs that failed each time and are no longer tried.",
}


class _ProjectGauges(Collector):
    def __init__(self, projects: Projects) -> None:
        self._projects = projects

    def collect(self) -> Iterator[GaugeMetricFamily]:
        gauges = [
            GaugeMetricFamily(f"nextclip_{name}", text, labels=["project"]) for name, text in _GAUGES.items()
        ]
        reachable = False
        with contextlib.suppress(NextclipError):
            for workspace in self._projects.every():
                with workspace.database.read() as db:
                    lists = (
                        progress.leased_clips,
                        rankings.stale,
                        long_operations.unfinished,
                        jobs.outbox_rows,
                        jobs.dead,
                    )
                    values = [
                        workspace.is_leading,
                        progress.count_clips(db),
                        *(len(read(db)) for read in lists),
                    ]
                for gauge, value in zip(gauges, values, strict=True):
                    gauge.add_metric([workspace.folder.name], value)
            reachable = True
        yield GaugeMetricFamily("nextclip_database_up", "1 if the database answers.", value=reachable)
        yield from gauges


class _Server(socketserver.ThreadingMixIn, simple_server.WSGIServer):
    daemon_threads = True


class _Quiet(simple_server.WSGIRequestHandler):
    timeout = 10

    def log_message(self, format: str, *args: Any) -> None:
        """A probe every few seconds is not news."""


@contextlib.contextmanager
def observing(projects: Projects) -> Iterator[str]:
    """Serves /metrics, /healthz and /readyz, and yields the address. None of them needs a token."""
    gauges = _ProjectGauges(projects)
    metrics = prometheus_client.make_wsgi_app()

    def application(environ: Any, start_response: Any) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path == "/metrics":
            return list(metrics(environ, start_response))
        # Readiness leaves the database out: when it is away, callers should get a clear error from us.
        well = {"/healthz": True, "/readyz": projects.ready.is_set()}.get(path)
        status = "404 Not Found" if well is None else "200 OK" if well else "503 Service Unavailable"
        start_response(status, [("Content-Type", "text/plain")])
        return [status.encode()]

    host, port = projects.settings.host, projects.settings.metrics_port
    try:
        server = simple_server.make_server(host, port, application, _Server, _Quiet)
    except OSError as error:
        raise Unavailable(f"Cannot serve metrics on {host}:{port} ({error.strerror}).") from None
    prometheus_client.REGISTRY.register(gauges)
    threading.Thread(target=server.serve_forever, args=[0.1], name="nextclip-metrics", daemon=True).start()
    try:
        yield f"{host}:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()
        prometheus_client.REGISTRY.unregister(gauges)
