"""Indexing as the page is told of it."""

from dataclasses import dataclass

from nextclip.values.progress import Progress
from nextclip.values.videos import SkippedFile


@dataclass
class Indexing:
    """What the process that serves the page is doing with the videos that it was started on."""

    progress: Progress | None = None
    skipped: tuple[SkippedFile, ...] = ()
