"""The dynamic programs of Vondrick and Ramanan (2011), over a grid of positions on every frame.

A path b costs E(b) = sum_t U_t(b_t) + stiffness |b_t - b_{t-1}|^2, with distances in grid steps.
"""

from dataclasses import dataclass

import numpy as np

from al_core.arrays import Bools, Floats, Ints, kernel

FORBIDDEN = 1e9
"""The unary cost of a position that a key frame rules out. It is finite so that costs can be subtracted."""


@dataclass(frozen=True)
class Lattice:
    best: Ints
    """Shape (frames, 2): the row and column of the cheapest path."""
    min_marginals: Floats
    """Shape (frames, rows, columns): the cost of the cheapest path through each position."""
    expected_change: Floats
    """Shape (frames,): how many frames a click on this frame is expected to change."""
    doubt: Floats
    """Shape (frames,): the chance that a click on this frame would change this frame."""


@kernel
def _lower_envelope(costs: Floats, stiffness: float) -> tuple[Floats, Ints]:
    """For each row, min_j costs[j] + stiffness (i - j)^2 and its j, in linear time. Both come transposed.

    This is the distance transform of Felzenszwalb and Huttenlocher.
    """
    rows, count = costs.shape
    lowest, source = np.empty((count, rows)), np.empty((count, rows), np.int32)
    apex, since = np.empty(count, np.int32), np.empty(count + 1)
    for row in range(rows):
        cost = costs[row]
        top, apex[0], since[0], since[1] = 0, 0, -np.inf, np.inf
        for i in range(1, count):
            while True:
                j = apex[top]
                crossing = (cost[i] - cost[j]) / (2 * stiffness * (i - j)) + (i + j) / 2
                if crossing > since[top]:
                    break
                top -= 1
            top += 1
            apex[top], since[top], since[top + 1] = i, crossing, np.inf
        top = 0
        for i in range(count):
            while since[top + 1] < i:
                top += 1
            lowest[i, row], source[i, row] = cost[apex[top]] + stiffness * (i - apex[top]) ** 2, apex[top]
    return lowest, source


@kernel
def _sweep(unary: Floats, stiffness: float) -> tuple[Floats, Ints]:
    """C_t(b) = U_t(b) + min_a C_{t-1}(a) + S(b, a), and the argmin pi_t(b) as a flat index."""
    frames, rows, columns = unary.shape
    cost, came_from = unary.copy(), np.zeros(unary.shape, np.int32)
    for t in range(1, frames):
        along_rows, column_of = _lower_envelope(cost[t - 1], stiffness)
        lowest, row_of = _lower_envelope(along_rows, stiffness)
        for y in range(rows):
            for x in range(columns):
                cost[t, y, x] += lowest[y, x]
                came_from[t, y, x] = row_of[y, x] * columns + column_of[x, row_of[y, x]]
    return cost, came_from


@kernel
def _changes(errors: Bools, came_from: Ints) -> Ints:
    """Theta_t(b) = err_t(b) + Theta_{t-1}(pi_t(b)): the frames changed by the cheapest way to b."""
    changed = errors.astype(np.int32)
    for t in range(1, len(changed)):
        before, now, source = changed[t - 1].ravel(), changed[t].ravel(), came_from[t].ravel()
        for i in range(len(now)):
            now[i] += before[source[i]]
    return changed


def _errors(best: Ints, sizes: Floats, shape: tuple[int, ...], overlap: float) -> Bools:
    """err_t(b): whether a box at b overlaps the current path's box by less than `overlap`."""
    down = np.maximum(1 - abs(np.arange(shape[1]) - best[:, :1]) / sizes[:, 1:], 0)
    across = np.maximum(1 - abs(np.arange(shape[2]) - best[:, 1:]) / sizes[:, :1], 0)
    return np.asarray(down[:, :, None] * across[:, None, :] < 2 * overlap / (1 + overlap))


def solve(unary: Floats, sizes: Floats, stiffness: float, temperature: float, overlap: float) -> Lattice:
    """The best path through `unary`, shape (frames, rows, columns), and the expected label change.

    `sizes`, shape (frames, 2), holds the box's width and height in grid steps. The expected change is
    sum_b P(b) dI(b), with P(b) ~ exp(-Psi(b) / temperature), Psi = C_forward + C_backward - U
    and dI = Theta_forward + Theta_backward - err.
    """
    marginals, came_from = _sweep(unary, stiffness)
    flat = [int(marginals[-1].argmin())]
    for pointers in came_from[:0:-1]:
        flat.append(int(pointers.flat[flat[-1]]))
    best = np.stack(np.unravel_index(flat[::-1], unary.shape[1:]), axis=1)

    backward, goes_to = _sweep(unary[::-1].copy(), stiffness)
    marginals += backward[::-1]
    marginals -= unary
    errors = _errors(best, sizes, unary.shape, overlap)
    change = _changes(errors, came_from) + _changes(errors[::-1].copy(), goes_to)[::-1] - errors

    chance = np.subtract(marginals.min(axis=(1, 2), keepdims=True), marginals, out=backward)
    np.exp(np.maximum(chance / temperature, -100), out=chance)
    chance /= chance.sum(axis=(1, 2), keepdims=True)
    return Lattice(
        best, marginals, np.einsum("tyx,tyx->t", chance, change), np.einsum("tyx,tyx->t", chance, errors)
    )
