"""A project in this process."""

import os
from collections.abc import Sequence
from pathlib import Path

from nextclip.media.files import StrPath, content_id, split_urls
from nextclip.operations.dispatch import perform
from nextclip.runtime.workspace import Workspace
from nextclip.values.calls import Request, Response
from nextclip.values.indexing import AddOptions
from nextclip.values.progress import OnProgress
from nextclip.values.videos import AddReport


class LocalBackend:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def call(self, request: Request[Response]) -> Response:
        return perform(self._workspace, request)

    def add(self, paths: Sequence[StrPath], on_progress: OnProgress, options: AddOptions) -> AddReport:
        from nextclip.indexing.additions import add_paths
        from nextclip.indexing.server_sources import add_copies

        self._workspace.check_open()
        if split_urls(paths)[0] or self._workspace.settings.storage_url:  # other machines must read them
            return add_copies(
                self._workspace, [], [os.fspath(path) for path in paths], lambda _: True, on_progress, options
            )
        return add_paths(self._workspace, paths, on_progress, options)

    def offer(self, path: Path) -> str:
        video_id = content_id(path)
        self._workspace.offered[video_id] = path
        return video_id

    def close(self) -> None:
        self._workspace.close()
