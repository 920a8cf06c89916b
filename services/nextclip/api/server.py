"""The gRPC server, with the standard health and reflection services."""

from concurrent.futures import ThreadPoolExecutor

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from nextclip.api.contract import MESSAGE_LIMIT, METHODS, SERVICES
from nextclip.api.handlers import Handlers
from nextclip.runtime.projects import Projects
from nextclip.values.errors import Unavailable

_THREADS = 128  # a call that waits for a ranking holds one


class GrpcServer:
    """Takes its port when made, answers after `start`, and reports itself healthy after `mark_ready`."""

    def __init__(self, projects: Projects) -> None:
        projects.check_guarded()
        self._ready = projects.ready
        # With gRPC's default, a second server could share the port and take half of the calls.
        options = [MESSAGE_LIMIT, ("grpc.so_reuseport", 0)]
        self._server = grpc.server(ThreadPoolExecutor(_THREADS, "nextclip-grpc"), options=options)
        for request, handler in Handlers(projects).by_request().items():
            method = METHODS[request]
            generic = grpc.method_handlers_generic_handler(method.service, {method.name: handler})
            self._server.add_generic_rpc_handlers([generic])
        self._health = health.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        self._set_health(serving=False)
        names = [*(service.full_name for service in SERVICES), health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, self._server)

        host, port = projects.settings.host, projects.settings.port
        host = f"[{host}]" if ":" in host else host
        key, certificate = projects.settings.tls_key, projects.settings.tls_certificate
        try:
            if key and certificate:
                credentials = grpc.ssl_server_credentials([(key.read_bytes(), certificate.read_bytes())])
                self.address = f"grpcs://{host}:{self._server.add_secure_port(f'{host}:{port}', credentials)}"
            else:
                self.address = f"{host}:{self._server.add_insecure_port(f'{host}:{port}')}"
        except RuntimeError:
            raise Unavailable(
                f"Cannot listen on {host}:{port}. Is it in use? Choose another with --port."
                + (" Or the TLS key and certificate are not a pair of PEM files." if key else "")
            ) from None

    def start(self) -> None:
        self._server.start()

    def mark_ready(self) -> None:
        self._ready.set()
        self._set_health(serving=True)

    def stop(self, grace_seconds: float = 2) -> None:
        """Refuse new calls, and let those under way finish."""
        self._health.enter_graceful_shutdown()
        self._server.stop(grace_seconds).wait()

    def _set_health(self, serving: bool) -> None:
        status = (
            health_pb2.HealthCheckResponse.SERVING if serving else health_pb2.HealthCheckResponse.NOT_SERVING
        )
        for name in ["", *(service.full_name for service in SERVICES)]:
            self._health.set(name, status)
