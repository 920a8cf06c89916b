"""What the other tracks of a video tell a track: two tracks cannot sit on one object."""

from collections.abc import Iterable, Sequence

import numpy as np

from al_core.arrays import Floats, Ints
from al_core.tracking.boxes import RIGHT_OVERLAP, KeyFrames, Path, as_path, overlap, runs, visible
from al_core.tracking.estimate import Estimate

CROSSING = 12
"""Two objects may share a box for this many frames, as one passes behind the other."""


def neighbours(keys: KeyFrames, span: range, others: Iterable[tuple[int, Estimate]]) -> list[Estimate]:
    """The other objects, on the frames of this track. Each is given after the frame at which it starts.

    A track that lies on most of this one's key frames is taken to follow the same object on purpose.
    """
    frames, boxes, found = list(keys), as_path(keys.values()), []
    for start, other in others:
        shared = np.arange(max(span.start, start), min(span.stop, start + len(other.path)))
        path, doubt = np.full((len(span), 4), np.nan), np.zeros(len(span))
        path[shared - span.start] = other.path[shared - start]
        doubt[shared - span.start] = other.doubt[shared - start]
        same = overlap(path[frames], boxes)[visible(path[frames]) & visible(boxes)] > RIGHT_OVERLAP
        if len(shared) and 2 * same.sum() <= len(same):
            found.append(Estimate(path, doubt, np.zeros(len(span))))
    return found


def taken(path: Path, others: Sequence[Estimate], frames: Ints) -> Floats:
    """For each box, the chance that it is on another track's object for longer than a crossing takes."""
    chance = np.zeros(len(path))
    for other in others:
        for start, end in runs(overlap(path, other.path[frames]) > RIGHT_OVERLAP):
            if end - start > CROSSING:
                chance[start:end] = np.maximum(chance[start:end], 1 - other.doubt[frames][start:end])
    return chance
