"""Labels that exclude each other, such as an ethogram's: each actor has one at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from al_core.arrays import Bools, Floats
from al_core.boxes import areas, shared_areas
from al_core.examples import Found

_SAME_ACTOR = 0.3  # of the smaller box
_LEFT = 0.25  # a detection that keeps less than this of its length, in one piece, was the other's action


def one_at_a_time(found: Mapping[str, Sequence[Found]]) -> dict[str, list[Found]]:
    """The likelier detection keeps the frames that two labels claim for one actor; the other is cut back.

    Detections that follow different actors do not compete. Each list comes back best first.
    """
    ranked = sorted(
        ((one, label) for label in found for one in found[label]), key=lambda pair: -pair[0].score
    )
    settled: dict[str, list[Found]] = {label: [] for label in found}
    kept: list[tuple[Found, str]] = []
    spans = np.zeros((sum(map(len, found.values())), 2), np.int64)
    for one, label in ranked:
        ticks = np.arange(one.volume.start, one.volume.end)
        free = np.ones(len(ticks), np.bool_)
        meeting = (spans[: len(kept), 0] < one.volume.end) & (spans[: len(kept), 1] > one.volume.start)
        for rival, its_label in (kept[at] for at in np.flatnonzero(meeting)):
            if its_label != label:
                free &= ~_taken(one, rival, ticks.astype(np.float64))
        edges = np.flatnonzero(np.diff(free, prepend=False, append=False)).reshape(-1, 2)
        for first, last in (one.volume.start + edges).tolist():
            if last - first >= _LEFT * len(ticks):
                path = tuple(point for point in one.path if first <= point[0] < last) or one.path
                piece = Found(replace(one.volume, start=first, end=last), one.score, path)
                settled[label].append(piece)
                if len(kept) == len(spans):
                    spans = np.concatenate([spans, spans])
                spans[len(kept)] = first, last
                kept.append((piece, label))
    return settled


def _taken(one: Found, rival: Found, ticks: Floats) -> Bools:
    during = (ticks >= rival.volume.start) & (ticks < rival.volume.end)
    if not (one.path and rival.path and one.volume.box and rival.volume.box):
        return during
    ours, theirs = one.boxes_at(ticks[during]), rival.boxes_at(ticks[during])
    shares = shared_areas(ours, theirs) / (np.minimum(areas(ours), areas(theirs)) + 1e-9)
    return np.asarray(during & (shares.mean() > _SAME_ACTOR))
