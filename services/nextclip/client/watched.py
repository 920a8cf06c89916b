"""Indexing whose progress the page shows too."""

from collections.abc import Sequence

from nextclip.client.local import LocalBackend
from nextclip.media.files import StrPath
from nextclip.runtime.workspace import Workspace
from nextclip.values.indexing import AddOptions, Indexing
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.videos import AddReport


class WatchedBackend(LocalBackend):
    def __init__(self, workspace: Workspace, shown: Indexing) -> None:
        super().__init__(workspace)
        self._shown = shown

    def add(self, paths: Sequence[StrPath], on_progress: OnProgress, options: AddOptions) -> AddReport:
        def report_twice(progress: Progress) -> None:
            self._shown.progress = progress
            on_progress(progress)

        report = super().add(paths, report_twice, options)
        self._shown.skipped = report.skipped
        return report
