"""Decodes a video into the frames that a player shows, in its order and at its times."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np

from al_core.arrays import Ints
from nextclip.media.frame_table import FrameTable
from nextclip.media.pictures import stored_pictures
from nextclip.media.scaling import Orientation
from nextclip.media.survey import survey
from nextclip.values.errors import UnreadableVideo


@dataclass(frozen=True)
class Frame:
    index: int
    seconds: float
    until: float
    """When a player shows it, and when it gives way."""
    share: float
    """How much of the video lies before it, for progress bars."""
    stored: av.VideoFrame
    """Pass this to a `Scaler`."""
    shown: Orientation
    damaged: bool = False
    """It cannot be decoded, so the last good picture stands in for it."""


def decode(path: Path, table: FrameTable, wanted: Sequence[int] | Ints, threads: int = 1) -> Generator[Frame]:
    """The `wanted` frames, which rise. Frames that they do not depend on are not decoded."""
    numbers = np.arange(wanted.start, wanted.stop, wanted.step) if isinstance(wanted, range) else wanted
    count, seconds = table.timeline.frames, table.timeline.seconds
    if len(numbers) and numbers[-1] >= count:
        raise UnreadableVideo(f"it ends before frame {max(numbers[0], count)}")
    for index, stored, damaged in stored_pictures(path, table, np.asarray(numbers, np.int64), threads):
        start, end = seconds[index : index + 2].tolist()
        yield Frame(index, start, end, index / count, stored, table.shown, damaged)


def frames(path: Path, threads: int = 1) -> Generator[Frame]:
    """Every frame. There is at least one, or `UnreadableVideo` is raised."""
    table = survey(path)
    yield from decode(path, table, range(table.timeline.frames), threads)
