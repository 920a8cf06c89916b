"""Finds where things move, at their own size: single movers, and the groups that they form."""

import cv2
import numpy as np

from al_core.arrays import Bools, Floats, Ints, kernel
from al_core.boxes import around
from al_core.features.region_values import GROUPS, MOVERS

_SIDES = (3, 5, 7, 11)  # of a mover, in cells
_SURROUND = 0.7  # how much the change around a blob counts against it
_PREFER_LARGE = 0.2
_FAINTEST = 0.02
_APART = 0.6  # of their mean side
_GROUP_SIDE = 0.5  # of the picture's shorter side
_LEAST_SHARE = 0.04  # of all change, for a group


def find_movers(energy: Floats) -> Floats:
    """(up to MOVERS, 4) squares, in cells: the strongest blobs of a map of change, each at its best scale."""

    def mean(side: int) -> Floats:
        return np.asarray(cv2.blur(energy, (side, side), borderType=cv2.BORDER_CONSTANT), np.float32)

    contrasts = np.stack(
        [
            (mean(side) - _SURROUND * mean(2 * side + 1)) * (side / _SIDES[0]) ** _PREFER_LARGE
            for side in _SIDES
        ]
    )
    best = contrasts.max(axis=0)
    ys, xs = np.nonzero((best >= cv2.dilate(best, np.ones((3, 3), np.uint8))) & (best > _FAINTEST))
    order = np.argsort(-best[ys, xs], kind="stable")
    ys, xs = ys[order], xs[order]
    sides = np.array(_SIDES)[contrasts[:, ys, xs].argmax(axis=0)]
    return around(np.stack([xs, ys], axis=1) + 0.5, sides[:, None])[_apart(xs, ys, sides)]


@kernel
def _apart(xs: Ints, ys: Ints, sides: Ints) -> Bools:
    """The first MOVERS blobs that do not lie on an earlier one."""
    kept = np.zeros(len(xs), np.bool_)
    for blob in range(len(xs)):
        kept[blob] = True
        for other in range(blob):
            distance = max(abs(xs[blob] - xs[other]), abs(ys[blob] - ys[other]))
            if kept[other] and distance < _APART * (sides[blob] + sides[other]) / 2:
                kept[blob] = False
        if kept.sum() == MOVERS:
            break
    return kept


def find_groups(energy: Floats) -> Floats:
    """(up to GROUPS, 4) squares, in cells, which between them cover most of a map of change."""
    height, width = energy.shape
    side = max(round(_GROUP_SIDE * min(height, width)), 1)
    bell = np.hanning(side + side // 2 * 2 + 3)[1:-1].astype(np.float32)
    least = _LEAST_SHARE * float(energy.sum()) + _FAINTEST * _SIDES[0] ** 2
    uncovered, margin = energy.copy(), side // 8
    groups: list[Floats] = []
    while len(groups) < GROUPS and uncovered.sum() > least:
        nearby = cv2.sepFilter2D(uncovered, -1, bell, bell, borderType=cv2.BORDER_CONSTANT)
        y, x = divmod(int(nearby.argmax()), width)
        top, left = min(max(y - side // 2, 0), height - side), min(max(x - side // 2, 0), width - side)
        inside = uncovered[top : top + side, left : left + side]
        if inside.sum() <= least:
            break
        across, down = left + _bulk(inside.sum(axis=0)), top + _bulk(inside.sum(axis=1))
        fitted = min(max(1.3 * max(across[1] - across[0], down[1] - down[0]), side / 2), side)
        middle = np.clip([across.mean(), down.mean()], fitted / 2, np.array([width, height]) - fitted / 2)
        groups.append(around(middle, np.array(fitted)))
        rows = slice(max(top - margin, 0), top + side + margin)
        uncovered[rows, max(left - margin, 0) : left + side + margin] = 0
    return np.array(groups).reshape(-1, 4)


def _bulk(profile: Floats) -> Floats:
    """Where all but the tails of a profile begin and end."""
    first, last = np.searchsorted(np.cumsum(profile) / profile.sum(), [0.03, 0.97])
    return np.array([first, last + 1], np.float64)
