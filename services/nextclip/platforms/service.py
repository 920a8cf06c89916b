"""Keeps every link of a server's projects in step: at once on a webhook, and by polling."""

import contextlib
import ipaddress
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import quote, urlsplit

from nextclip.connectors.label_studio import MODEL, LabelStudio
from nextclip.operations.exchange.remote_tasks import remote_of
from nextclip.platforms.back_end import PREFIX, make_router
from nextclip.platforms.sync import sync
from nextclip.runtime.projects import Projects
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import links
from nextclip.store.tables.links import StoredLink
from nextclip.values.errors import NextclipError

_log = logging.getLogger(__name__)
POLL_SECONDS = 15.0
_LOOK_SECONDS = 1.0  # how soon a new link is noticed
_REST_SECONDS = 0.2  # between passes, however many webhooks come


@dataclass
class _Worker:
    """Each link has its own thread, so that a slow platform holds up no other."""

    link: StoredLink
    news: threading.Event = field(default_factory=threading.Event)
    ended: bool = False


class Platforms:
    def __init__(self, projects: Projects, poll_seconds: float = POLL_SECONDS) -> None:
        self._projects, self._poll_seconds = projects, poll_seconds
        self.router = make_router(projects, self._wake)
        self._workers: dict[tuple[str, int], _Worker] = {}
        self._stopping = threading.Event()
        self._own_url = ""

    def start(self, own_url: str = "") -> None:
        """`own_url` is where the router is served."""
        self._own_url = own_url
        _in_background(self._watch)

    def stop(self) -> None:
        """A pass that is under way is left to end by itself, as it may wait a minute for its platform."""
        self._stopping.set()
        for worker in list(self._workers.values()):
            worker.news.set()

    def _wake(self, project: str) -> None:
        for (name, _), worker in list(self._workers.items()):
            if name == project:
                worker.news.set()

    def _watch(self) -> None:
        while not self._stopping.is_set():
            with contextlib.suppress(NextclipError):  # the database is away
                self._look()
            self._stopping.wait(_LOOK_SECONDS)

    def _look(self) -> None:
        wanted: dict[tuple[str, int], tuple[Workspace, StoredLink]] = {}
        for workspace in self._projects.every():
            with workspace.database.read() as db:
                wanted |= {(workspace.folder.name, link.id): (workspace, link) for link in links.active(db)}
        for key, worker in list(self._workers.items()):
            if key not in wanted or wanted[key][1] != worker.link:
                self._workers.pop(key).ended = True
                worker.news.set()
        for key in wanted.keys() - self._workers.keys():
            self._workers[key] = _Worker(wanted[key][1])
            _in_background(self._work, wanted[key][0], self._workers[key])

    def _work(self, workspace: Workspace, worker: _Worker) -> None:
        registered, reported = False, ""
        while not (worker.ended or self._stopping.is_set()):
            worker.news.clear()
            try:
                problem = sync(workspace, worker.link)
            except NextclipError as error:
                problem = str(error)
            if problem and problem != reported and not self._stopping.is_set():
                _log.warning("The sync with %s waits, and loses nothing: %s", worker.link.url, problem)
            reported = problem or ""
            if problem == "" and not registered:
                self._register(workspace, worker.link)
                registered = True
            time.sleep(_REST_SECONDS)
            worker.news.wait(_LOOK_SECONDS if problem is None else self._poll_seconds)

    def _register(self, workspace: Workspace, link: StoredLink) -> None:
        base = link.callback.rstrip("/") or (
            self._own_url.replace("0.0.0.0", "127.0.0.1") if _is_local(link.url) else ""
        )
        if link.platform != "label-studio" or not base:
            return
        with contextlib.closing(LabelStudio(remote_of(workspace, link))) as platform:
            try:
                platform.register(
                    f"{base}{PREFIX}/{quote(workspace.folder.name, safe='')}", MODEL, link.secret
                )
            except NextclipError as error:
                _log.warning(
                    "Label Studio cannot use %s as a back end, so it is only polled. Link again with another "
                    "--callback, or start it with ML_BLOCK_LOCAL_IP=false. %s", base, error,
                )  # fmt: skip


def _in_background(function: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=function, args=arguments, name="nextclip-platforms", daemon=True).start()


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
