"""Indexing whose progress the page shows too."""

import contextlib
from collections.abc import Iterator, Sequence

from nextclip.client.local import LocalBackend
from nextclip.indexing.additions import add_files
from nextclip.media.files import StrPath, VideoFile
from nextclip.values.indexing import PLAIN, AddOptions
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.videos import AddReport

_MOST_SKIPPED = 1000


class WatchedBackend(LocalBackend):
    def add(self, paths: Sequence[StrPath], on_progress: OnProgress, options: AddOptions) -> AddReport:
        with self._showing(on_progress) as show:
            return self._noted(super().add(paths, show, options))

    def add_files(self, files: Sequence[VideoFile]) -> AddReport:
        """Under the names that they have in the folder where they were found."""
        if self._workspace.settings.storage_url:
            return self.add([file.path for file in files], lambda _: None, PLAIN)
        with self._showing(lambda _: None) as show:
            return self._noted(add_files(self._workspace, files, show, PLAIN))

    def _noted(self, report: AddReport) -> AddReport:
        activity = self._workspace.activity
        activity.skipped = (*activity.skipped, *report.skipped)[-_MOST_SKIPPED:]
        return report

    @contextlib.contextmanager
    def _showing(self, on_progress: OnProgress) -> Iterator[OnProgress]:
        def show(progress: Progress) -> None:
            self._workspace.activity.progress = progress
            on_progress(progress)

        try:
            yield show
        finally:
            self._workspace.activity.progress = None
