"""The frames of a stretch on which no pass is believed: which are hidden, and how doubtful that is."""

import numpy as np

from al_core.arrays import Bools, Floats
from al_core.tracking.boxes import Path, clip_to_picture, runs

LONG_GAP = 25
"""An object that no pass sees for longer than this is not visible. Shorter gaps are interpolated."""
GUESS = 15
"""In a gap longer than this, a doubtful box is better than an interpolated one."""


def _inside(path: Path, picture: tuple[int, int]) -> Floats:
    """The share of each box that lies in the picture."""
    shown = np.nan_to_num(clip_to_picture(path, *picture)[:, 2:])
    return np.asarray(shown.prod(axis=1) / path[:, 2:].prod(axis=1))


def checked_afar(absent: list[int], length: int) -> bool:
    return bool(absent) and max(absent) >= 0.55 * length


def departure(path: Path, found: Bools, absent: list[int], picture: tuple[int, int]) -> int:
    """The frame from which a lone pass's object has gone for good, or the pass's length if it has not.

    Two answers "not visible", one of them far along, say that it has. If it was last lost at the picture's
    edge, it left there, and what the pass has followed since is something else.
    """
    if len(absent) < 2 or not checked_afar(absent, len(path)):
        return len(path)
    if not found[absent].any():  # the pass knew, so it may be right about a return between the answers
        return max(absent) if found[min(absent) : max(absent)].mean() > 0.5 else min(absent)
    at_edge = _inside(path, picture) < 0.7
    exits = [start for start, end in runs(~found) if start <= min(absent) and at_edge[start:end].any()]
    return max(exits, default=min(absent))


def sort_gaps(sure: Bools, found: Bools, absent: list[int], gone: int) -> tuple[Bools, Bools]:
    """The frames whose box is used, and those that are hidden because a key frame in their gap says so."""
    seen, told = sure & found, np.zeros(len(sure), bool)
    seen[gone:], told[absent] = False, True
    for start, end in runs(~seen):
        if told[start:end].any():
            told[start:end] = True
        elif end - start > GUESS:
            seen[start:end] = found[start:end]
    return seen, told


def describe_gaps(path: Path, seen: Bools, picture: tuple[int, int]) -> tuple[Bools, Floats, Bools]:
    """For each frame: whether it is hidden, how deep in a gap it lies, and whether the object has left."""
    inside = _inside(path, picture)
    hidden, depth, left = inside < 0.5, np.zeros(len(path)), np.zeros(len(path), bool)
    for start, end in runs(~seen):
        steps = np.arange(end - start)
        depth[start:end] = 1 + (np.minimum(steps, steps[::-1]) if end < len(path) else steps)
        left[start:end] = inside[start - 1] < 0.98 and (end == len(path) or inside[end] < 0.98)
        hidden[start:end] |= end - start > (3 if left[start] else LONG_GAP)
    return hidden, depth, left


def told_doubt(depth: Floats, found: Bools, gone: int) -> Floats:
    """Where a person said that it is hidden, doubt lies at the gap's ends and where a pass sees it."""
    inside = 0.01 + 0.3 * found
    inside[gone:] = 0
    return np.asarray(0.5 * np.exp(-depth / 2) + inside)
