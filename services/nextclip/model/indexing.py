"""Indexing as the page is told of it."""

from dataclasses import dataclass

from nextclip.model.progress import Progress
from nextclip.model.values import SkippedFile


@dataclass
class Indexing:
    """What the process that serves the page is doing with the videos that it was started on."""

    progress: Progress | None = None
    skipped: tuple[SkippedFile, ...] = ()
