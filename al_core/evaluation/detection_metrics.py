"""Scores detections against the truth. Each list holds one entry for each test video."""

from collections.abc import Sequence

import numpy as np

from al_core.arrays import Bools, Floats
from al_core.examples import Found, Volume

_THESIS_DETECTIONS = 3
_THESIS_OVERLAP = 1 / 8


def average_precision(scores: Floats, hits: Bools, positives: int) -> float:
    """The mean precision at each of the `positives`; one never found counts 0. Ties count as one rank."""
    order = np.argsort(-scores, kind="stable")
    falling, hits = -scores[order], hits[order]
    ranks = np.searchsorted(falling, falling, side="right")
    return float((np.cumsum(hits)[ranks - 1] / ranks)[hits].sum() / positives)


def _shared(first: tuple[int, int], second: tuple[int, int]) -> int:
    return max(min(first[1], second[1]) - max(first[0], second[0]), 0)


def overlap(first: Volume, second: Volume, boxes: bool = False) -> float:
    """Intersection over union in time; with `boxes`, in space as well, where both have a box."""
    shared = _shared((first.start, first.end), (second.start, second.end))
    sizes = [first.end - first.start, second.end - second.start]
    if boxes and first.box and second.box:
        for axis in (0, 1):
            shared *= _shared(*((box[axis], box[axis + 2]) for box in (first.box, second.box)))
            sizes[0] *= first.box[axis + 2] - first.box[axis]
            sizes[1] *= second.box[axis + 2] - second.box[axis]
    return shared / (sum(sizes) - shared)


def temporal_ap(found: Sequence[Sequence[Found]], truth: Sequence[Sequence[Volume]], least: float) -> float:
    """A detection is a hit if it overlaps, by `least` or more, an action that no better one has claimed."""
    scores, hits = [], []
    for detections, actions in zip(found, truth, strict=True):
        unclaimed = list(actions)
        for detection in sorted(detections, key=lambda detection: -detection.score):
            overlaps = [overlap(detection.volume, action) for action in unclaimed]
            scores.append(detection.score)
            hits.append(max(overlaps, default=0) >= least)
            if hits[-1]:
                del unclaimed[int(np.argmax(overlaps))]
    return average_precision(np.array(scores), np.array(hits, np.bool_), sum(map(len, truth)))


def thesis_overlap(found: Sequence[Sequence[Found]], truth: Sequence[Sequence[Volume]]) -> float:
    """Thesis 4.2: each action's best overlap with its video's top three detections, or 0 if under 1/8."""
    best = [
        max((overlap(d.volume, action, boxes=True) for d in detections[:_THESIS_DETECTIONS]), default=0)
        for detections, actions in zip(found, truth, strict=True)
        for action in actions
    ]
    return float(np.mean([value * (value >= _THESIS_OVERLAP) for value in best]))
