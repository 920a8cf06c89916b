"""The client's calls for adding videos and embeddings."""

import contextlib
import logging
import os
from collections.abc import Iterable

from nextclip.client.calls import Calls
from nextclip.media.files import StrPath, absolute
from nextclip.values.indexing import AddOptions
from nextclip.values.requests.embeddings import AddEmbeddingsRequest
from nextclip.values.text import printable
from nextclip.values.videos import AddReport

_log = logging.getLogger("nextclip")


def log_remarks(report: AddReport) -> None:
    for file in report.skipped:
        _log.warning("Skipped %s: %s.", printable(file.path), printable(file.reason))
    for remark in (*report.changed, *report.notes):
        _log.warning("%s", printable(str(remark)))


class AdditionCalls(Calls):
    def add(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        fps: float | None = None,
        refine: bool = False,
        progress: bool = True,
    ) -> AddReport:
        """Index files and folders; returns once they can be selected. Bad files are logged and skipped.

        `fps` times files that have no timestamps. With `refine`, it also waits for the costly streams,
        which otherwise follow while you label.
        """
        from nextclip.client.progress_bars import progress_bars

        with progress_bars("Adding videos") if progress else contextlib.nullcontext(lambda _: None) as show:
            report = self._backend.add(
                [paths] if isinstance(paths, str | os.PathLike) else list(paths),
                show,
                AddOptions(fps, refine),
            )
        log_remarks(report)
        self._last_write = None  # the next selection waits for everything so far
        return report

    def add_embeddings(self, path: StrPath, *, replace: bool = False) -> int:
        """Give added videos your own embeddings, from Parquet with the columns `video`, `embedding` and,
        optionally, `frame`. Returns for how many videos. With `replace`, earlier embeddings are forgotten.
        """
        from nextclip.formats.embedding_tables import in_parts, read_embeddings

        width, videos = read_embeddings(absolute(path))
        parts = in_parts(videos)
        for part in parts:  # a bad row anywhere changes nothing
            self._backend.call(AddEmbeddingsRequest(part, width, replace, validate_only=True))
        for part in parts:
            self._backend.call(AddEmbeddingsRequest(part, width, replace and part is parts[0]))
        self._last_write = None
        return len(videos)
