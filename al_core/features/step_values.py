"""A video's step vectors, apart from the code that extracts them, which needs OpenCV."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from al_core.arrays import Floats, Ints

STEP_TICKS = 8

MOTION, APPEARANCE, OWN = "motion", "appearance", "own"
"""The streams: dense flow, the pretrained model, and embeddings that the user brought."""

PLACES, GRID = "places", 12
"""One more, for boxes: how much moves in each of GRID x GRID cells, in all, rightwards, downwards,
leftwards and upwards."""

MOTION_CHANNELS = (160, 160, 160, 160, 64)
"""Flow, its two boundary channels and edges, all blind to mirroring; then left against right."""


@dataclass(frozen=True, eq=False)
class _Rows(Mapping[str, Floats]):
    """Part of some streams. It takes its rows only when asked, since the whole may be on disk."""

    whole: Mapping[str, Floats]
    rows: slice

    def __getitem__(self, name: str) -> Floats:
        return self.whole[name][self.rows]

    def __contains__(self, name: object) -> bool:
        return name in self.whole

    def __iter__(self) -> Iterator[str]:
        return iter(self.whole)

    def __len__(self) -> int:
        return len(self.whole)


@dataclass(frozen=True, eq=False)
class Steps:
    extents: Floats
    """(steps, 4): left, top, right and bottom of what moves, as shares of the frame."""
    streams: Mapping[str, Floats]
    """(steps, width) each."""

    def __len__(self) -> int:
        return len(self.extents)

    def between(self, start: int, end: int) -> "Steps":
        """The steps that lie mostly in these ticks, and at least one."""
        if not len(self):
            return self
        first = min((start + STEP_TICKS // 2) // STEP_TICKS, len(self) - 1)
        rows = slice(first, max((end + STEP_TICKS // 2) // STEP_TICKS, first + 1))
        return Steps(self.extents[rows], _Rows(self.streams, rows))

    @staticmethod
    def none() -> "Steps":
        return Steps(np.empty((0, 4), np.float32), {})

    @staticmethod
    def joined(parts: Sequence["Steps"]) -> "Steps":
        """End to end. Where one lacks a stream that another has, its rows are zero."""
        samples = {name: values for part in parts for name, values in part.streams.items()}

        def rows(part: "Steps", name: str) -> Floats:
            if name in part.streams:
                return part.streams[name]
            return np.zeros((len(part), *samples[name].shape[1:]), samples[name].dtype)

        streams = {name: np.concatenate([rows(part, name) for part in parts]) for name in samples}
        return Steps(np.concatenate([part.extents for part in parts]), streams)

    def take(self, rows: Ints) -> "Steps":
        return Steps(self.extents[rows], {name: values[rows] for name, values in self.streams.items()})
