"""The poster's quantities, found by listing every path through a small grid."""

import itertools

import numpy as np


def box_overlap(a, b, size):
    width, height = size
    shared = max(height - abs(a[0] - b[0]), 0) * max(width - abs(a[1] - b[1]), 0)
    return shared / (2 * width * height - shared)


def all_paths(unary, sizes, stiffness, temperature, overlap):
    """Returns the best path, the min-marginals and each frame's expected label change."""
    frames, rows, columns = unary.shape
    positions = list(itertools.product(range(rows), range(columns)))

    def energy(path):
        moves = sum((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 for a, b in itertools.pairwise(path))
        return sum(unary[t][position] for t, position in enumerate(path)) + stiffness * moves

    paths = sorted(itertools.product(positions, repeat=frames), key=energy)
    current = paths[0]
    marginals, expected = np.empty(unary.shape), np.empty(frames)
    for t in range(frames):
        changes = np.empty((rows, columns))
        for position in positions:
            clicked = next(path for path in paths if path[t] == position)
            marginals[t][position] = energy(clicked)
            changes[position] = sum(
                box_overlap(a, b, size) < overlap for a, b, size in zip(current, clicked, sizes, strict=True)
            )
        chance = np.exp(-(marginals[t] - marginals[t].min()) / temperature)
        expected[t] = (chance / chance.sum() * changes).sum()
    return np.array(current), marginals, expected
