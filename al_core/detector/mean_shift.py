"""Mean-shift with a flat kernel on whole-numbered votes, so that every machine finds the same modes."""

import numpy as np

from al_core.arrays import Ints, kernel

_MOST_STEPS = 20


@kernel
def squared_bandwidth(length: int) -> int:
    """The thesis's bandwidth, 1.2 sqrt(F) for F frames, squared and rounded down."""
    return 144 * length // 100


@kernel
def _seeds(votes: Ints, size: Ints, side: int) -> Ints:
    """The mean vote of each grid cell that has no fuller neighbour."""
    cells = np.zeros((size[0] // side + 3, size[1] // side + 3, size[2] // side + 3), np.int32)
    sums = np.zeros((*cells.shape, 3), np.int64)
    cell_of = np.arange(size.max()) // side + 1
    for vote in range(votes.shape[1]):
        i, j, k = cell_of[votes[0, vote]], cell_of[votes[1, vote]], cell_of[votes[2, vote]]
        cells[i, j, k] += 1
        for axis in range(3):
            sums[i, j, k, axis] += votes[axis, vote]
    seeds = np.empty((cells.size, 3), np.int64)
    count = 0
    for i in range(1, cells.shape[0] - 1):
        for j in range(1, cells.shape[1] - 1):
            for k in range(1, cells.shape[2] - 1):
                here = fullest = cells[i, j, k]
                if here == 0:
                    continue
                for a in range(i - 1, i + 2):
                    for b in range(j - 1, j + 2):
                        fullest = max(fullest, cells[a, b, k - 1], cells[a, b, k], cells[a, b, k + 1])
                if here == fullest:
                    for axis in range(3):
                        seeds[count, axis] = (2 * sums[i, j, k, axis] + here) // (2 * here)
                    count += 1
    return seeds[:count]


@kernel
def near(x: int, y: int, t: int, centre: Ints, reach: int) -> bool:
    """Whether a vote lies within the bandwidth of `centre`; `reach` is the bandwidth squared."""
    dx, dy, dt = np.int32(x - centre[0]), np.int32(y - centre[1]), np.int32(t - centre[2])
    return bool(np.int32(dx * dx + dy * dy + dt * dt) <= np.int32(reach))


@kernel
def ticks_near(tick_starts: Ints, tick: int, reach: int) -> tuple[int, int]:
    """The stretch of the votes that can be `near` a centre at `tick`."""
    radius = int(np.sqrt(reach))
    return tick_starts[max(tick - radius, 0)], tick_starts[min(tick + radius + 1, len(tick_starts) - 1)]


@kernel
def _window(votes: Ints, tick_starts: Ints, centre: Ints, reach: int) -> tuple[int, int, int, int]:
    """The number of votes near `centre`, and the sums of their coordinates."""
    first, last = ticks_near(tick_starts, centre[2], reach)
    xs, ys, ts = votes[0, first:last], votes[1, first:last], votes[2, first:last]
    count = x_sum = y_sum = t_sum = 0
    for vote in range(len(xs)):
        inside = near(xs[vote], ys[vote], ts[vote], centre, reach)
        count += inside
        x_sum += xs[vote] if inside else 0
        y_sum += ys[vote] if inside else 0
        t_sum += ts[vote] if inside else 0
    return count, x_sum, y_sum, t_sum


@kernel
def modes(votes: Ints, tick_starts: Ints, size: Ints, reach: int) -> Ints:
    """(k, 4): x, y, tick and votes of each mode, most votes first, then in order of tick, y and x.

    `votes` is (3, n) in order of tick, and those of tick t start at `tick_starts[t]`.
    """
    centres = _seeds(votes, size, int(np.sqrt(reach)) + 1)
    support = np.zeros(len(centres), np.int64)
    for seed, centre in enumerate(centres):
        for step in range(_MOST_STEPS + 1):
            count, x, y, t = _window(votes, tick_starts, centre, reach)
            support[seed] = count
            if count == 0 or step == _MOST_STEPS:
                break
            x, y, t = (
                (2 * x + count) // (2 * count),
                (2 * y + count) // (2 * count),
                (2 * t + count) // (2 * count),
            )
            if x == centre[0] and y == centre[1] and t == centre[2]:
                break
            centre[0], centre[1], centre[2] = x, y, t
    place = (centres[:, 2] * size[1] + centres[:, 1]) * size[0] + centres[:, 0]
    found = np.empty((len(centres), 4), np.int64)
    kept = 0
    for seed in np.argsort(place - support * size[0] * size[1] * size[2]):
        distinct = support[seed] > 0
        for other in range(kept):
            distinct &= not near(found[other, 0], found[other, 1], found[other, 2], centres[seed], reach)
        if distinct:
            for axis in range(3):
                found[kept, axis] = centres[seed, axis]
            found[kept, 3] = support[seed]
            kept += 1
    return found[:kept]
