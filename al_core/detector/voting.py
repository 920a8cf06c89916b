"""Casts votes, clusters them and projects the clusters back onto the points (thesis 3.3)."""

import numpy as np

from al_core.arrays import Bools, Ints, kernel
from al_core.detector.hough_tables import HoughTables
from al_core.detector.mean_shift import modes, near, ticks_near

VOTES, CENTRE_TICK = 6, 7
"""Columns of a cluster, after its bounds (left, top, start, right, bottom, end)."""


@kernel
def cast_votes(points: Ints, words: Ints, size: Ints, tables: HoughTables, top: Bools) -> tuple[Ints, Ints]:
    """The votes that land inside `size`, and where each tick's votes start.

    The votes are (4, n) int32, in order of tick: x, y, tick, and the point that cast each.
    """
    starts, shifts = tables.starts, tables.shifts
    most = 0
    for word in words.ravel():
        most += (starts[word + 1] - starts[word]) * top[word]
    cast = np.empty((most + 1, 4), np.int32)
    count = 0
    for point in range(len(points)):
        for vocabulary in range(2):
            word = words[point, vocabulary]
            if not top[word]:
                continue
            for entry in range(starts[word], starts[word + 1]):
                x = points[point, 0] + np.int32(shifts[0, entry])
                y = points[point, 1] + np.int32(shifts[1, entry])
                t = points[point, 2] + np.int32(shifts[2, entry])
                cast[count, 0], cast[count, 1], cast[count, 2], cast[count, 3] = x, y, t, point
                count += (x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1]) & (t >= 0) & (t < size[2])
    free = np.zeros(size[2] + 1, np.int64)
    for vote in range(count):
        free[cast[vote, 2] + 1] += 1
    free = np.cumsum(free)
    tick_starts = free.copy()
    votes = np.empty((4, count), np.int32)
    for vote in range(count):
        for column in range(4):
            votes[column, free[cast[vote, 2]]] = cast[vote, column]
        free[cast[vote, 2]] += 1
    return votes, tick_starts


@kernel
def clusters(
    points: Ints, words: Ints, size: Ints, tables: HoughTables, top: Bools, reach: int, most: int
) -> Ints:
    """(k, 8): up to `most` clusters with at least the average number of votes, the largest first.

    A cluster's bounds are the least and greatest position of the points whose votes it holds.
    """
    votes, tick_starts = cast_votes(points, words, size, tables, top)
    found = modes(votes, tick_starts, size, reach)
    total = found[:, 3].sum()
    count = 0
    while count < min(len(found), most) and found[count, 3] * len(found) >= total:
        count += 1
    result = np.zeros((count, 8), np.int64)
    for cluster in range(count):
        bounds = result[cluster]
        for axis in range(3):
            bounds[axis] = size[axis]
        bounds[VOTES], bounds[CENTRE_TICK] = found[cluster, 3], found[cluster, 2]
        centre = found[cluster]
        first, last = ticks_near(tick_starts, centre[2], reach)
        for vote in range(first, last):
            if near(votes[0, vote], votes[1, vote], votes[2, vote], centre, reach):
                for axis in range(3):
                    position = points[votes[3, vote], axis]
                    bounds[axis] = min(bounds[axis], position)
                    bounds[axis + 3] = max(bounds[axis + 3], position + 1)
    return result
