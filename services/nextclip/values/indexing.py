"""What an `add` is asked to do, and how indexing stands."""

import math
from dataclasses import dataclass

from nextclip.values.errors import InvalidArgument
from nextclip.values.progress import Progress
from nextclip.values.videos import SkippedFile


@dataclass(frozen=True)
class AddOptions:
    fps: float | None = None
    """Frames a second, for files that hold no times of their own."""
    refine: bool = False
    """Also wait for the costly streams."""

    def __post_init__(self) -> None:
        if self.fps is not None and not 0 < self.fps < math.inf:
            raise InvalidArgument(f"fps must be above 0, not {self.fps:g}.")


PLAIN = AddOptions()


@dataclass
class Indexing:
    """What the process that serves the page is doing with the videos that it was started on."""

    progress: Progress | None = None
    skipped: tuple[SkippedFile, ...] = ()
