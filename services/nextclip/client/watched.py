"""Indexing whose progress the page shows too."""

from collections.abc import Sequence

from nextclip.client.local import LocalBackend
from nextclip.media.files import StrPath
from nextclip.model.indexing import Indexing
from nextclip.model.progress import OnProgress, Progress
from nextclip.model.values import AddReport
from nextclip.operations.workspace import Workspace


class WatchedBackend(LocalBackend):
    def __init__(self, workspace: Workspace, shown: Indexing) -> None:
        super().__init__(workspace)
        self._shown = shown

    def add(self, paths: Sequence[StrPath], on_progress: OnProgress) -> AddReport:
        def report_twice(progress: Progress) -> None:
            self._shown.progress = progress
            on_progress(progress)

        report = super().add(paths, report_twice)
        self._shown.skipped = report.skipped
        return report
