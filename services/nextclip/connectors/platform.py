"""What the sync needs of a platform, and the HTTP calls that every platform is reached by."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import httpx

from nextclip.formats.library import Footage, Library
from nextclip.formats.sheets import Sheet
from nextclip.store.tables.links import State
from nextclip.values.errors import InvalidArgument, NotFound, Unavailable
from nextclip.values.labels import Action

TIMEOUT_SECONDS = 60.0


@dataclass(frozen=True)
class Remote:
    """A project on a platform, and how to reach it."""

    url: str
    token: str = field(repr=False)
    project: int
    assignees: tuple[str, ...] = ()


class Listed(NamedTuple):
    id: int
    stamp: str
    """It changes whenever the task's answer may have."""
    task: str
    """The id of the nextclip task that it was made for, if any."""
    untouched: bool = False
    unfinished: bool = False
    """It may be listed before `send` has finished it, and `send` can go on from there."""


@dataclass(frozen=True)
class Answer:
    state: State
    video: Footage | None = None
    watched: tuple[int, int] = (0, 0)
    actions: dict[str, list[Action]] | None = field(default_factory=dict)
    """For each label that was looked for. None leaves the task's last answer in force."""
    annotator: str = ""


GONE = Answer("gone", actions=None)
"""Clearing out finished tasks takes no label back."""


class Platform(Protocol):
    def create_project(self, labels: Sequence[str], boxes: bool) -> int: ...

    def labels(self) -> tuple[str, ...]:
        """Reads the project's set-up afresh, and returns the actions that it asks about."""

    def listed(self) -> Iterator[Listed]: ...

    def answer(self, remote_id: int, clip: Sheet | None, library: Callable[[], Library]) -> Answer:
        """`clip` is what was sent, unless the team made the task itself."""

    def send(self, task_id: str, clip: Sheet, cut: Path) -> int | None:
        """Makes a task of the clip, whose frames are in the file `cut`, and returns its id.

        None means that the platform is still reading the file, and is to be asked again.
        """

    def erase(self, remote_id: int | None, task_id: str | None) -> None:
        """Deletes a task, known by either id, with its answers and the clip that was sent. It may be gone."""

    def close(self) -> None: ...


class Api:
    """Failures are errors of our own that name the call, and never hold the token."""

    def __init__(self, name: str, url: str, token: str) -> None:
        self.name, self._url, self._secrets = name, url, [token]
        self._client = httpx.Client(base_url=url, timeout=TIMEOUT_SECONDS)

    def authorize(self, scheme: str, token: str) -> None:
        self._secrets = [self._secrets[0], token]
        self._client.headers["Authorization"] = f"{scheme} {token}"

    def close(self) -> None:
        self._client.close()

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        try:
            return self._client.request(method, path, **options)
        except httpx.HTTPError as error:
            cause = self._hidden(str(error)) or type(error).__name__
            raise Unavailable(f"{self.name} at {self._url} does not answer ({cause}).") from None

    def call(self, method: str, path: str, **options: Any) -> Any:
        return self.body(self.request(method, path, **options))

    def body(self, reply: httpx.Response) -> Any:
        what = (
            f"{self.name} answered {reply.request.method} {reply.request.url.path} with {reply.status_code}"
        )
        if reply.status_code in (401, 403):
            raise Unavailable(f"{what}: it refuses the token. Link the project again with a valid one.")
        if reply.is_redirect:
            raise Unavailable(f"{what}, a redirection. Link the address that it leads to.")
        if not reply.is_success:
            said = (
                " ".join(self._hidden(reply.text).split())[:300]
                if "json" in reply.headers.get("content-type", "")
                else reply.reason_phrase
            )
            kind = {400: InvalidArgument, 404: NotFound}.get(reply.status_code, Unavailable)
            raise kind(f"{what}: {said}")
        try:
            return reply.json() if reply.content else None
        except ValueError:
            raise Unavailable(f"{what}, but not in JSON. Is that the right address?") from None

    def _hidden(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text
