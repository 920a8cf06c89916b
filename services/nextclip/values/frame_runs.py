"""Finds which frames of one video are also in another."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Fingerprints = NDArray[np.uint64]
"""(frames,): equal for frames that are the same."""

_SHORTEST_RUN = 10  # fewer frames in a row may be the same by chance, as black ones are


class Run(NamedTuple):
    """The frames from `start` up to `end` are those that lie `shift` later in the other video."""

    start: int
    end: int
    shift: int


def same_runs(old: Fingerprints, new: Fingerprints) -> list[Run]:
    """In order. No frame of either video is in two."""
    values, first_places = np.unique(new, return_index=True)
    untaken = np.ones(len(new), bool)
    runs: list[Run] = []
    resume = 0
    for start in np.flatnonzero(np.isin(old, values)).tolist():
        if start < resume:
            continue
        # Still pictures repeat, so the shift that held last is tried first.
        places = [start + (runs[-1].shift if runs else 0), int(first_places[values.searchsorted(old[start])])]
        place = max(places, key=lambda at: _common_start(old[start:], new[at:], untaken[at:]))
        count = _common_start(old[start:], new[place:], untaken[place:])
        if count >= min(_SHORTEST_RUN, len(old), len(new)):
            runs.append(Run(start, resume := start + count, place - start))
            untaken[place : place + count] = False
    return runs


def _common_start(old: Fingerprints, new: Fingerprints, untaken: NDArray[np.bool_]) -> int:
    """It looks further in growing steps, so that a short match costs little."""
    most, reach = min(len(old), len(new)), _SHORTEST_RUN
    while True:
        reach = min(4 * reach, most)
        differing = np.flatnonzero((old[:reach] != new[:reach]) | ~untaken[:reach])
        if len(differing) or reach == most:
            return int(differing[0]) if len(differing) else most
