"""The HTTP server: the page, the calls behind it, and any other routes that it is given."""

import socket
import threading
from collections.abc import Iterable
from pathlib import Path

import anyio.to_thread
import uvicorn
from fastapi import APIRouter, FastAPI
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles

from nextclip.runtime.projects import Projects
from nextclip.values.errors import Unavailable
from nextclip.web import access, call_routes, preview_routes, track_routes
from nextclip.web.failures import explain_failures
from nextclip.web.guard import Guard

_STATIC = Path(__file__).parent / "static"
_BASIC_STYLES = ("base", "controls", "frame")
_THREADS = 256  # a call that waits for a ranking or a preview holds one
_GRACE_SECONDS = 2


def _styles() -> Response:
    """Every stylesheet as one. Those that the others build on come first."""
    files = sorted(
        (_STATIC / "styles").glob("*.css"), key=lambda file: (file.stem not in _BASIC_STYLES, file)
    )
    return Response(b"\n".join(file.read_bytes() for file in files), media_type="text/css")


class HttpServer:
    """Takes its port when made, and answers after `start`."""

    def __init__(self, projects: Projects, routers: Iterable[APIRouter] = ()) -> None:
        host, port = projects.settings.host, projects.settings.http_port
        shown = f"[{host}]" if ":" in host else host
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._socket = socket.create_server((host, port), family=family, backlog=1024)
        except OSError:
            raise Unavailable(
                f"Cannot listen on {shown}:{port}. Is it in use? Choose another with --http-port."
            ) from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # each connection inherits it
        self.address = f"{shown}:{self._socket.getsockname()[1]}"
        self.url = f"{'https' if projects.settings.tls_key else 'http'}://{self.address}"
        config = uvicorn.Config(
            Guard(self._app(projects, routers), projects),
            log_config=None,
            ssl_keyfile=projects.settings.tls_key,
            ssl_certfile=projects.settings.tls_certificate,
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=anyio.run, args=[self._serve], name="nextclip-http", daemon=True
        )

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = True
        if self._thread.is_alive():
            self._thread.join(2 * _GRACE_SECONDS)  # calls that still wait end when their project closes
        self._socket.close()

    async def _serve(self) -> None:
        anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
        await self._server.serve([self._socket])

    def _app(self, projects: Projects, routers: Iterable[APIRouter]) -> FastAPI:
        app = FastAPI(openapi_url=None)
        app.state.projects = projects
        explain_failures(app)
        for module in (access, call_routes, preview_routes, track_routes):
            app.include_router(module.router, prefix="/api")
        for router in routers:
            app.include_router(router)
        app.add_api_route("/", lambda: FileResponse(_STATIC / "index.html"))
        app.add_api_route("/styles.css", _styles)
        app.mount("/static", StaticFiles(directory=_STATIC))
        return app
