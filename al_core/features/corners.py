"""Space-time corners: Laptev's extension of the Harris measure to video."""

import numpy as np

from al_core.arrays import Floats, Ints, kernel

POINTS_PER_SAMPLE = 16
_SENSITIVITY = np.float32(0.0005)
_WEAKEST = np.float32(1e-12)  # above what compression noise gives in a still scene


@kernel
def corner_response(before: Floats, now: Floats, after: Floats, response: Floats) -> None:
    """H = det(M) - k trace(M)^3, with the structure tensors (terms, blocks) averaged 1:2:1 over time."""
    two, quarter = np.float32(2), np.float32(0.25)
    for i in range(len(response)):
        xx = (before[0, i] + two * now[0, i] + after[0, i]) * quarter
        xy = (before[1, i] + two * now[1, i] + after[1, i]) * quarter
        yy = (before[2, i] + two * now[2, i] + after[2, i]) * quarter
        xt = (before[3, i] + two * now[3, i] + after[3, i]) * quarter
        yt = (before[4, i] + two * now[4, i] + after[4, i]) * quarter
        tt = (before[5, i] + two * now[5, i] + after[5, i]) * quarter
        determinant = xx * (yy * tt - yt * yt) - xy * (xy * tt - yt * xt) + xt * (xy * yt - yy * xt)
        trace = xx + yy + tt
        response[i] = determinant - _SENSITIVITY * trace * trace * trace


@kernel
def strongest_corners(before: Floats, now: Floats, after: Floats) -> Ints:
    """The (x, y) blocks, strongest first, where the response `now` peaks in space and in time."""
    height, width = now.shape
    found = np.empty((POINTS_PER_SAMPLE + 1, 2), np.int64)
    strength = np.empty(POINTS_PER_SAMPLE + 1, np.float32)
    peaks = np.empty(width - 2, np.bool_)
    count, weakest = 0, _WEAKEST
    for y in range(1, height - 1):
        above, row, below, earlier, later = now[y - 1], now[y], now[y + 1], before[y], after[y]
        for x in range(width - 2):
            passed = max(max(max(above[x], above[x + 1]), above[x + 2]), row[x])
            to_come = max(max(max(below[x], below[x + 1]), below[x + 2]), row[x + 2])
            value = row[x + 1]
            peaks[x] = (value > max(passed, weakest)) & (
                value >= max(max(to_come, earlier[x + 1]), later[x + 1])
            )
        for x in range(width - 2):
            if not peaks[x]:
                continue
            place = count
            while place > 0 and strength[place - 1] < row[x + 1]:
                strength[place] = strength[place - 1]
                found[place, 0], found[place, 1] = found[place - 1, 0], found[place - 1, 1]
                place -= 1
            strength[place], found[place, 0], found[place, 1] = row[x + 1], x + 1, y
            count = min(count + 1, POINTS_PER_SAMPLE)
            if count == POINTS_PER_SAMPLE:
                weakest = strength[count - 1]
    return found[:count]
