"""Links regions through time into tubes: one actor, followed for as long as the action lasts."""

import numba
import numpy as np

from al_core.arrays import Bools, Floats, Ints, kernel
from al_core.detector.region_rows import RegionRows

NOTHING = -9.0
"""The log odds where there is no region."""

_SMALLEST_REACH, _LARGEST_REACH, _GROUP_SIZE = 0.1, 0.2, 0.24  # of the picture
_GROUP_STRICTNESS, _CUT_COST = 6, 1e6
_UNLINKED = 2.0  # what a region without a neighbour is taken to have beside it, below its own score or 0
_LONGEST_GAP, _GAP_COST = 3, 1.0
_GIVE_UP = 8.0  # a tube stops growing once it has lost this much since its best end
_BELOW_PEAK = 1.0  # a weak tube holds the steps that are this close to its peak


@kernel
def _move_cost(across: float, down: float, height: float, other_height: float) -> float:
    """What it costs to take two regions of neighbouring steps for one actor: their squared distance."""
    size = max((height + other_height) / 2, _SMALLEST_REACH)
    # A mover may go its own size in a step. A group that does so has gone to someone else.
    strictness = _GROUP_STRICTNESS if height > _GROUP_SIZE else 1
    return strictness * (across * across + down * down) / (size * min(size, _LARGEST_REACH))


@kernel
def _link_cost(rows: RegionRows, one: int, other: int) -> float:
    if rows.cuts[max(one, other)] & 1 or rows.cuts[min(one, other)] & 2:
        return np.inf
    (left, top, right, bottom), box = rows.boxes[one], rows.boxes[other]
    across, down = (left + right - box[0] - box[2]) / 2, (top + bottom - box[1] - box[3]) / 2
    return _move_cost(across, down, bottom - top, box[3] - box[1])


@kernel
def smooth(rows: RegionRows, scores: Floats, clip_starts: Ints, memory: float) -> Floats:
    """The fading mean of the scores along the best path through each region, within its clip.

    It runs on the whole pool in every round, so `_link_cost` is spelt out here on plain numbers.
    """
    firsts, boxes, cuts = rows.firsts, rows.boxes, rows.cuts
    xs, ys = (boxes[:, 0] + boxes[:, 2]) / np.float32(2), (boxes[:, 1] + boxes[:, 3]) / np.float32(2)
    heights, both = boxes[:, 3] - boxes[:, 1], np.zeros(len(scores), np.float32)
    for way, behind, ahead in ((1, 1, 2), (-1, 2, 1)):
        running = scores.copy()
        for clip in range(len(clip_starts) - 1):
            begin = clip_starts[clip] if way == 1 else clip_starts[clip + 1] - 1
            for step in range(begin + way, begin + way * (clip_starts[clip + 1] - clip_starts[clip]), way):
                first, last = np.uint64(firsts[step - way]), np.uint64(firsts[step - way + 1])
                for row in range(firsts[step], firsts[step + 1]):
                    best, x, y, height = min(scores[row], 0) - _UNLINKED, xs[row], ys[row], heights[row]
                    for other in range(first, first if cuts[row] & behind else last):
                        cost = _move_cost(x - xs[other], y - ys[other], height, heights[other])
                        best = max(best, running[other] - cost - _CUT_COST * (cuts[other] & ahead))
                    running[row] = (1 - memory) * scores[row] + memory * best
        both += running / np.float32(2)
    return both


@numba.njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})  # type: ignore[untyped-decorator]
def own_scores(rows: RegionRows, weights: Floats, bias: float, zone: Floats) -> Floats:
    """Each region's log odds by itself, or NOTHING if its middle is outside the zone."""
    values, boxes = rows.values, rows.boxes
    scores = np.empty(len(values), np.float32)
    for row in range(len(values)):
        total = np.float32(0)
        for column in range(values.shape[1]):
            total += np.float32(values[row, column]) * weights[column]
        x, y = (boxes[row, 0] + boxes[row, 2]) / 2, (boxes[row, 1] + boxes[row, 3]) / 2
        inside = zone[0] <= x <= zone[2] and zone[1] <= y <= zone[3]
        scores[row] = max(float(total) + bias, NOTHING + 1) if inside else NOTHING
    return scores


@kernel
def _grow(
    rows: RegionRows, scores: Floats, free: Bools, seed: int, step: int, way: int, threshold: float
) -> list[int]:
    """The rows beyond `seed`, one way in time, of the path whose scores most exceed the threshold in sum."""
    firsts = rows.firsts
    # Each node is a row, its step, the best sum that reaches it, and the node before it.
    nodes, best, recent, last_hope = [(seed, step, 0.0, -1)], 0, 0, step
    step += way
    while 0 <= step < len(firsts) - 1 and abs(step - last_hope) <= _LONGEST_GAP + 1:
        while abs(step - nodes[recent][1]) > _LONGEST_GAP + 1:
            recent += 1
        known = len(nodes)
        for row in range(firsts[step], firsts[step + 1]):
            total, source = -np.inf, -1
            for node in range(recent, known if free[row] else 0):
                gap = abs(step - nodes[node][1]) - 1
                reached = nodes[node][2] - _GAP_COST * gap - _link_cost(rows, row, nodes[node][0]) / (1 + gap)
                if reached > total and not (gap and rows.cuts[row] | rows.cuts[nodes[node][0]]):
                    total, source = reached, node
            total += min(scores[row] - threshold, 3.0)
            if total > nodes[best][2] - _GIVE_UP:
                nodes.append((row, step, total, source))
                last_hope = step
                if total > nodes[best][2]:
                    best = len(nodes) - 1
        step += way
    path = []
    while best > 0:
        path.append(nodes[best][0])
        best = nodes[best][3]
    return path


@kernel
def find_tubes(
    rows: RegionRows, scores: Floats, gains: Floats, threshold: float, reach: float, most: int
) -> list[Ints]:
    """Each tube's rows in order of time. Tubes start at the highest scores left, and grow by `gains`.

    Regions whose middles are within `reach` of their sizes show one actor.
    """
    firsts = rows.firsts
    free, unclaimed = scores > NOTHING, scores > NOTHING
    tubes = []
    for seed in np.argsort(-scores, kind="mergesort"):
        if not unclaimed[seed]:
            continue
        step = int(np.searchsorted(firsts, seed, side="right")) - 1
        least = min(threshold, scores[seed] - _BELOW_PEAK)
        before, after = (
            _grow(rows, gains, free, seed, step, -1, least),
            _grow(rows, gains, free, seed, step, 1, least),
        )
        tube = np.sort(np.array([*before, seed, *after]))
        tubes.append(tube)
        for row in tube:
            step = int(np.searchsorted(firsts, row, side="right")) - 1
            for other in range(firsts[max(step - 2, 0)], firsts[min(step + 3, len(firsts) - 1)]):
                if _same_actor(rows.boxes, row, other, reach):
                    free[other] &= not firsts[step] <= other < firsts[step + 1]
                    unclaimed[other] = False
        if len(tubes) == most:
            break
    return tubes


@kernel
def _same_actor(boxes: Floats, one: int, other: int, reach: float) -> bool:
    for axis in range(2):
        apart = abs(boxes[one, axis] + boxes[one, axis + 2] - boxes[other, axis] - boxes[other, axis + 2])
        sides = boxes[one, axis + 2] - boxes[one, axis] + boxes[other, axis + 2] - boxes[other, axis]
        if apart > max(reach * sides, 2 * _SMALLEST_REACH):
            return False
    return True
