"""Indexing whose progress the page shows too."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from nextclip.client.local import LocalBackend
from nextclip.media.files import StrPath
from nextclip.model.values import AddReport, Progress

if TYPE_CHECKING:
    from nextclip.operations.workspace import Workspace
    from nextclip.web.pool_routes import Indexing


class WatchedBackend(LocalBackend):
    def __init__(self, workspace: "Workspace", shown: "Indexing") -> None:
        super().__init__(workspace)
        self._shown = shown

    def add(self, paths: Sequence[StrPath], on_progress: Callable[[Progress], None]) -> AddReport:
        def report_twice(progress: Progress) -> None:
            self._shown.progress = progress
            on_progress(progress)

        report = super().add(paths, report_twice)
        self._shown.skipped = report.skipped
        return report
