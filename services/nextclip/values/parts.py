"""A part is a stretch of one video that is indexed as one job."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from al_core.features.step_values import STEP_TICKS
from nextclip.values.timeline import Timeline

_CLIP_FRAMES = 300
_CLIP_SECONDS = (10, 30)
_FEWEST_CLIP_FRAMES = 30  # for a time-lapse
_PART_TICKS = 1200


class Span(NamedTuple):
    """Half-open, both ways. Neighbours share no frame and no step."""

    start_frame: int
    end_frame: int
    first_step: int
    end_step: int

    @property
    def steps(self) -> int:
        return self.end_step - self.first_step


class Part(NamedTuple):
    """A row of the manifest. Each stream's field names where its file is, and is empty if there is none."""

    id: int
    video_id: str
    span: Span
    shard: int
    cut: bool
    steps: str
    own: str
    points: str
    words: str

    @property
    def origin(self) -> int:
        """The tick at which its steps begin."""
        return self.span.first_step * STEP_TICKS

    @property
    def file(self) -> str:
        return f"{self.video_id}-{self.span.start_frame}" if self.span.start_frame else self.video_id


def longest_clip(timeline: Timeline) -> int:
    """In frames: 300, unless that lasts under 10 seconds or over 30."""
    rate = timeline.frames / float(timeline.seconds[-1] - timeline.seconds[0])
    fewest, most = (round(seconds * rate) for seconds in _CLIP_SECONDS)
    return max(min(max(_CLIP_FRAMES, fewest), most), _FEWEST_CLIP_FRAMES)


def equal_cuts(start: int, end: int, longest: int) -> list[int]:
    """Where the fewest equal pieces of at most `longest` start."""
    pieces = math.ceil((end - start) / longest)
    return [start + (end - start) * piece // pieces for piece in range(pieces)]


def cut_into_parts(timeline: Timeline) -> list[Span]:
    """A few whole clips each. They depend on the video alone, so its features do too."""
    clips, length = equal_cuts(0, timeline.frames, longest_clip(timeline)), int(timeline.ticks[-1])
    clips_per_part = max(_PART_TICKS * len(clips) // length, 1)
    return parts_from(timeline, [clips[first] for first in equal_cuts(0, len(clips), clips_per_part)])


def parts_from(timeline: Timeline, start_frames: Sequence[int]) -> list[Span]:
    """One that would have no step of its own stays with the one before."""
    starts = {_step_at(int(timeline.ticks[frame])): frame for frame in reversed(start_frames)}
    steps = math.ceil(int(timeline.ticks[-1]) / STEP_TICKS)
    edges = [*sorted(edge for edge in starts.items() if edge[0] < steps), (steps, timeline.frames)]
    return [Span(start, end, first, last) for (first, start), (last, end) in itertools.pairwise(edges)]


def _step_at(tick: int) -> int:
    """The first step that lies mostly after this tick."""
    return (tick + STEP_TICKS // 2) // STEP_TICKS
