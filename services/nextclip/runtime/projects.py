"""The projects that a server holds, and who may reach them."""

import hmac
import threading
import time

from nextclip.runtime.machinery import Machinery, Part
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import tokens
from nextclip.store.tables.tokens import Holder
from nextclip.values.calls import Role
from nextclip.values.errors import (
    InvalidArgument,
    LimitExceeded,
    NotFound,
    NotReady,
    Unauthenticated,
)
from nextclip.values.settings import DEFAULT_PROJECT, Settings

_TOKENS_SECONDS = 2  # how long a project's tokens are remembered, and so how long a revoked one still works
_RECHECK_SECONDS = 0.1  # between look-ups for tokens that are not known, and may just have been made
_BURST_SECONDS = 2


class Projects:
    def __init__(self, settings: Settings, part: Part = "server") -> None:
        self.settings = settings
        self.machinery = Machinery(settings, part)
        self.ready = threading.Event()
        """Set once the videos that the server was started with are indexed."""
        self._operator = tokens.fingerprint(settings.operator_token.get_secret_value())
        self._has_operator = bool(settings.operator_token.get_secret_value())
        self.tokens_required = settings.require_tokens or self._has_operator or not settings.on_loopback
        """Of every project, even one that has none."""
        self._open: dict[str, Workspace] = {}
        self._holders: dict[str, tuple[float, dict[str, Holder]]] = {}
        self._owed: dict[str, float] = {}  # for each token, when its calls so far will have been paid for
        self._lock = threading.Lock()
        try:
            self._open[DEFAULT_PROJECT] = Workspace(settings, machinery=self.machinery)
        except BaseException:
            self.machinery.close()
            raise

    def check_guarded(self) -> None:
        """A server that others can reach must not start unless someone can be told apart from them."""
        if not self.tokens_required or self._has_operator:
            return
        if all(holder.revoked for project in self.every() for holder in self._tokens_of(project).values()):
            raise NotReady(
                f"A server on {self.settings.host} needs tokens, and there are none. Make one with "
                "`nextclip tokens create admin`, or set NEXTCLIP_OPERATOR_TOKEN."
            )

    def open(self, name: str = DEFAULT_PROJECT) -> Workspace:
        """For the server's own use. A caller goes through `admit`."""
        name = name or DEFAULT_PROJECT
        if name not in self._open:
            with self._lock:
                if name not in self._open:
                    self._open[name] = Workspace(
                        self.settings, create=False, name=name, machinery=self.machinery
                    )
        return self._open[name]

    def every(self) -> list[Workspace]:
        """Also those that another process has made since."""
        return [self.open(name) for name in self.machinery.deployment.names()]

    def admit(self, name: str, token: str | None, role: Role) -> Workspace:
        """The project, if the token allows `role` in it."""
        self.identify(name, token, role)
        return self.open(name)

    def identify(self, name: str, token: str | None, role: Role) -> Holder:
        """Who is calling, if they may act as `role`. Once a project has had a token, everyone needs one."""
        if not self.tokens_required and not self._has_had_tokens(self.open(name)):
            return Holder("operator")
        if not token:
            raise Unauthenticated("This server needs a token. Pass one, or set NEXTCLIP_TOKEN.")
        fingerprint = tokens.fingerprint(token)
        is_operator = self._has_operator and hmac.compare_digest(fingerprint, self._operator)
        holder = Holder("operator", "operator") if is_operator else self._holder(fingerprint, name)
        if holder is None:
            raise Unauthenticated(f"The token is not one of project {name[:60] or DEFAULT_PROJECT!r}.")
        if holder.revoked:
            raise Unauthenticated("This token was revoked. Ask an admin of the project for a new one.")
        holder.check_role(role)
        self._count_call(fingerprint)
        return holder

    def close(self) -> None:
        for workspace in self._open.values():
            workspace.close()
        self.machinery.close()

    def _has_had_tokens(self, workspace: Workspace) -> bool:
        """The first token closes the project at once, whichever process made it."""
        return bool(self._holders.get(workspace.folder.name, (0, {}))[1] or self._tokens_of(workspace, 0))

    def _holder(self, fingerprint: str, name: str) -> Holder | None:
        try:
            workspace = self.open(name)
        except (NotFound, InvalidArgument):
            return None  # a stranger does not learn which projects exist
        if known := self._tokens_of(workspace).get(fingerprint):
            return known
        time.sleep(_RECHECK_SECONDS)
        return self._tokens_of(workspace, _RECHECK_SECONDS).get(fingerprint)

    def _tokens_of(self, workspace: Workspace, oldest: float = _TOKENS_SECONDS) -> dict[str, Holder]:
        now = time.monotonic()
        read_at, holders = self._holders.get(workspace.folder.name, (-oldest, {}))
        if now - read_at >= oldest:
            with workspace.database.read() as db:
                holders = tokens.holders(db)
            self._holders[workspace.folder.name] = (now, holders)
        return holders

    def _count_call(self, fingerprint: str) -> None:
        rate, now = self.settings.calls_per_second, time.monotonic()
        with self._lock:
            owed = max(self._owed.get(fingerprint, now), now) + 1 / rate
            if owed > now + _BURST_SECONDS:
                raise LimitExceeded(f"A token may make {rate:g} calls a second. Slow down, and try again.")
            self._owed[fingerprint] = owed
