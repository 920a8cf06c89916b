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
class Activity:
    """What a server is doing of its own accord, which its database does not show."""

    progress: Progress | None = None
    skipped: tuple[SkippedFile, ...] = ()
    compiling: bool = False


@dataclass(frozen=True)
class IndexState:
    stage: str
    """Starting, Reading, Indexing, Finding words or Refining; empty if there is nothing to do."""
    done: float
    total: float
    """Seconds of video, or bytes while it is reading."""
    seconds_left: float | None
    """Of this stage, once its pace is known."""
    selectable: bool
    """Whether all that was added can be selected. Refining only improves it."""
    compiling: bool
    problem: str
    """What holds the indexer up, if anything does."""
    skipped: tuple[SkippedFile, ...]
