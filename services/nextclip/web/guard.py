"""Keeps other sites in the same browser out, and refuses bodies that are too large."""

import asyncio
import contextlib
import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nextclip.runtime.projects import Projects
from nextclip.values.errors import LimitExceeded, PermissionDenied
from nextclip.values.limits import LARGEST_MESSAGE
from nextclip.web.failures import to_response

# No site can own these. Label Studio in a container calls its host by the last two.
_THIS_MACHINE = {"localhost", "host.docker.internal", "host.containers.internal"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; media-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Only browsers send `Origin` and `Sec-Fetch-Site`, so other callers meet only the rule on `Host`."""

    def __init__(self, app: ASGIApp, projects: Projects) -> None:
        self._app = app
        self._projects = projects
        self._allowed = {name.lower() for name in projects.settings.allowed_hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > LARGEST_MESSAGE:
                raise LimitExceeded(f"The request is larger than the limit of {LARGEST_MESSAGE:,} bytes.")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        refusal = self._refusal(scope)
        app = to_response(PermissionDenied(refusal)) if refusal else self._app
        with contextlib.suppress(asyncio.CancelledError):  # the server is stopping; the page calls again
            await app(scope, receive_within_limit, send_with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._answers_to(host):
            return f"This server does not answer to the name {host!r}. Add it to the setting allowed_hosts."
        origin = headers.get("origin")
        if origin is not None and origin.lower().partition("://")[2] not in {host, *self._allowed}:
            return "Another site may not call this server."
        followed_link = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
        if headers.get("sec-fetch-site", "none") not in ("same-origin", "none") and not followed_link:
            return "Another site may not call this server."
        return None

    def _answers_to(self, host: str) -> bool:
        """A site can point its own name at this machine, but not an IP address; nor does it get a token."""
        if self._projects.tokens_required and not self._allowed:
            return True
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if self._allowed.isdisjoint({name, host}) and name not in {
                *_THIS_MACHINE,
                self._projects.settings.host,
            }:
                ipaddress.ip_address(name)
        except ValueError:
            return False
        return True
