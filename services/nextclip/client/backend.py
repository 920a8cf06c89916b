"""The little that differs between a project in this process and one behind a server."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from nextclip.media.files import StrPath
from nextclip.model.calls import Request, Response
from nextclip.model.progress import OnProgress
from nextclip.model.values import AddReport


class Backend(Protocol):
    def call(self, request: Request[Response]) -> Response: ...

    def add(self, paths: Sequence[StrPath], on_progress: OnProgress) -> AddReport: ...

    def offer(self, path: Path) -> str:
        """Let the project read one of the caller's files without adding it. Returns its content id."""

    def close(self) -> None: ...
