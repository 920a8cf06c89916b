"""The little that differs between a project in this process and one behind a server."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from nextclip.media.files import StrPath
from nextclip.values.calls import Request, Response
from nextclip.values.indexing import AddOptions
from nextclip.values.progress import OnProgress
from nextclip.values.videos import AddReport


class Backend(Protocol):
    def call(self, request: Request[Response]) -> Response: ...

    def add(self, paths: Sequence[StrPath], on_progress: OnProgress, options: AddOptions) -> AddReport: ...

    def offer(self, path: Path) -> str:
        """Let the project read one of the caller's files without adding it. Returns its content id."""

    def close(self) -> None: ...
