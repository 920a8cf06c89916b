"""Labels that exclude each other, such as an ethogram's: each actor has one at a time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from al_core.arrays import Bools, Floats
from al_core.boxes import areas, shared_areas
from al_core.examples import Found

_SAME_ACTOR = 0.3  # of the smaller box
_BUCKET = 120  # ticks
_LEFT = 0.25  # a detection that keeps less than this of its length, in one piece, was the other's action


def one_at_a_time(found: Sequence[Sequence[Found]]) -> list[list[Found]]:
    """The likelier detection keeps the frames that two labels claim for one actor; the other is cut back.

    There is a list for each label, and each comes back best first. Different actors do not compete.
    """
    labelled = [(one, label) for label, of_label in enumerate(found) for one in of_label]
    settled: list[list[Found]] = [[] for _ in found]
    kept: dict[int, list[tuple[Found, int]]] = defaultdict(list)  # by each bucket of ticks that they touch
    for one, label in sorted(labelled, key=lambda pair: (-pair[0].score, pair[0].volume.start)):
        ticks = np.arange(one.volume.start, one.volume.end, dtype=np.float64)
        free = np.ones(len(ticks), np.bool_)
        rivals = {id(r): r for bucket in _buckets(one) for r, its_label in kept[bucket] if its_label != label}
        for rival in rivals.values():
            free &= ~_taken(one, rival, ticks)
        edges = np.flatnonzero(np.diff(free, prepend=False, append=False)).reshape(-1, 2)
        for first, last in (one.volume.start + edges).tolist():
            if last - first >= min(_LEFT * len(ticks), _BUCKET):
                path = tuple(point for point in one.path if first <= point[0] < last) or one.path
                piece = Found(replace(one.volume, start=first, end=last), one.score, path)
                settled[label].append(piece)
                for bucket in _buckets(piece):
                    kept[bucket].append((piece, label))
    return settled


def _buckets(one: Found) -> range:
    return range(one.volume.start // _BUCKET, (one.volume.end - 1) // _BUCKET + 1)


def _taken(one: Found, rival: Found, ticks: Floats) -> Bools:
    during = (ticks >= rival.volume.start) & (ticks < rival.volume.end)
    if not (during.any() and one.path and rival.path and one.volume.box and rival.volume.box):
        return during
    ours, theirs = one.boxes_at(ticks[during]), rival.boxes_at(ticks[during])
    shares = shared_areas(ours, theirs) / (np.minimum(areas(ours), areas(theirs)) + 1e-9)
    return np.asarray(during & (shares.mean() > _SAME_ACTOR))
