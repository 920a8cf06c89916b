"""The page's server, and Chromium to drive it."""

import contextlib
import shutil

from nextclip.model.settings import load_settings
from nextclip.operations.projects import Projects
from nextclip.web.server import HttpServer

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextlib.contextmanager
def http_server(folder, routers=(), **settings):
    """Yields the server, with its `projects`."""
    settings = load_settings(**{"project": folder, "http_port": 0, **settings})
    with contextlib.closing(Projects(settings)) as projects:
        server = HttpServer(projects, routers)
        server.projects = projects
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextlib.contextmanager
def chromium():
    """It looks up no name, and takes every name under .test for this machine."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
