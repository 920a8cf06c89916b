"""One box for each frame of a stretch, from the passes that start at its ends, and how doubtful it is."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.special import expit

from al_core.arrays import Bools, Floats
from al_core.tracking import weights
from al_core.tracking.boxes import Path, clip_to_picture, overlap, runs
from al_core.tracking.follower import LIKENESS, MATCH, MISSING
from al_core.tracking.trust import transitions, trust

SURE = 0.4
"""A pass that is on the object with a lower chance than this is ignored."""
LONG_GAP = 25
"""An object that no pass sees for longer than this is not visible. Shorter gaps are interpolated."""
GUESS = 15
"""In a gap longer than this, a doubtful box is better than an interpolated one."""
CLOSURE = 0.5
"""The share of a pass's error at its far end that is taken off along the way."""


@dataclass(frozen=True)
class Stretch:
    path: Path
    closed: bool
    """Whether it has a visible key frame at both ends."""
    signs: Floats
    """Shape (frames, signs): the signs of a wrong box, in the order of `weights.WRONG`."""
    told_doubt: Floats
    """The doubt of the frames that a key frame hides, and NaN elsewhere."""
    hazard: Floats
    """For each frame, the chance that a new pass would lose the object there."""
    clear: Floats
    """For each frame, how good a view of the object a click would give."""

    @property
    def doubt(self) -> Floats:
        return np.where(np.isnan(self.told_doubt), expit(self.signs @ weights.WRONG), self.told_doubt)


def _to_shape(path: Path) -> Floats:
    """Centre and logarithm of size, in which boxes can be averaged."""
    return np.column_stack([path[:, :2] + path[:, 2:4] / 2, np.log(path[:, 2:4])])


def _to_path(shapes: Floats) -> Path:
    size = np.exp(shapes[:, 2:])
    return np.column_stack([shapes[:, :2] - size / 2, size])


def _fill(values: Floats, known: Bools) -> Floats:
    frames = np.arange(len(values))
    return np.column_stack([np.interp(frames, frames[known], column[known]) for column in values.T])


def _blend(first: Floats, second: Floats, met: Bools, use_second: Bools, share: Floats) -> Floats:
    """Where the passes meet, their mean, weighted against the one that has drifted more.

    A pass's drift grows with its `share` of the way, to what the other pass shows it to be at the far end.
    """
    weight = use_second.astype(float)[:, None]
    if met.any():
        unit = np.column_stack([np.exp(first[:, 2:]), np.ones((len(first), 2))])
        start, end = np.flatnonzero(met)[[0, -1]]
        apart = (second - first) / unit
        errors = apart[end] * share[end], apart[start] * (1 - share[start])
        spreads = (0.05 + errors[0] @ errors[0]) * share, (0.05 + errors[1] @ errors[1]) * (1 - share)
        weight[met] = (spreads[0] / (spreads[0] + spreads[1]))[met]
        first = first + CLOSURE * share * errors[0] * unit
        second = second - CLOSURE * (1 - share) * errors[1] * unit
    return np.asarray(first + weight * (second - first))


def _sort_gaps(sure: Bools, found: Bools, absent: list[int]) -> tuple[Bools, Bools]:
    """The frames whose box is used, and those that are hidden because a key frame in their gap says so."""
    seen, told = sure & found, np.zeros(len(sure), bool)
    told[absent] = True
    for start, end in runs(~seen):
        if told[start:end].any():
            told[start:end] = True
        elif end - start > GUESS:
            seen[start:end] = found[start:end]
    return seen, told


def _gaps(path: Path, seen: Bools, picture: tuple[int, int]) -> tuple[Bools, Floats, Bools]:
    """For each frame: whether it is hidden, how deep in a gap it lies, and whether the object has left."""
    inside = np.nan_to_num(clip_to_picture(path, *picture)[:, 2:]).prod(axis=1) / path[:, 2:].prod(axis=1)
    hidden, depth, left = inside < 0.5, np.zeros(len(path)), np.zeros(len(path), bool)
    for start, end in runs(~seen):
        steps = np.arange(end - start)
        depth[start:end] = 1 + (np.minimum(steps, steps[::-1]) if end < len(path) else steps)
        left[start:end] = inside[start - 1] < 0.98 and (end == len(path) or inside[end] < 0.98)
        hidden[start:end] |= end - start > (3 if left[start] else LONG_GAP)
    return hidden, depth, left


def fuse(forward: Floats, backward: Floats | None, absent: list[int], picture: tuple[int, int]) -> Stretch:
    """Both passes are in the order of `forward`; `absent` indexes the frames marked not visible."""
    closed, other = backward is not None, forward if backward is None else backward
    joint, passes = trust(forward, backward, absent), np.stack([forward, other])
    on = np.stack([joint[:, 1].sum(axis=1), joint[:, :, 1].sum(axis=1)])
    found = passes[..., MISSING] == 0
    use = (on * np.where(found, 1, 0.5)).argmax(axis=0), np.arange(len(forward))
    use[0][[0, -1]] = 0, closed
    chosen, (seen, told) = passes[use], _sort_gaps(on[use] > SURE, found[use], absent)

    drift = np.cumsum(0.02 + np.clip(1 - chosen[:, MATCH], 0, 0.6) ** 2)  # most where the match is poor
    drift -= drift[0]
    share = (drift / drift[-1])[:, None]
    first, second = _to_shape(forward), _to_shape(other)
    meeting = overlap(forward[:, :4], other[:, :4])
    met = (joint[:, 1, 1] > 0.5) & found.all(axis=0) & (meeting > 0.25)
    shapes = _fill(_blend(first, second, met, use[0] == 1, share), seen)
    line = first[0] + share * (second[-1] - first[0]) if closed else first[:1]
    resized = gaussian_filter1d((shapes - line)[:, 2:], 2, axis=0)
    shapes[:, 2:] = line[:, 2:] + resized
    path = _to_path(shapes)

    likeness = np.clip(chosen[:, LIKENESS], 0, 0.7)
    hidden, depth, left = _gaps(path, seen, picture)
    path[hidden | told] = np.nan

    lost, match = np.clip(1 - on[use], 1e-3, 1), np.clip(chosen[:, MATCH], 0, 1.2)
    middle = np.sqrt(4 * share * (1 - share))[:, 0]
    signs = [
        np.ones(len(path)),
        lost,
        np.log(lost),
        ~seen,
        np.log1p(depth) * ~left,
        np.log(drift * (1 - closed * share[:, 0]) + 0.05),
        (1 - meeting) * joint[:, 1, 1] * middle,
        1 - joint[:, 1, 1],
        match,
        likeness,
        np.minimum(abs(resized).sum(axis=1), 1.5),
    ]
    hazards = np.stack([transitions(forward)[:, 1, 0], transitions(other[::-1])[::-1, 1, 0]])
    # Where a person said that the object is hidden, doubt lies at the gap's ends and where a pass sees it.
    told_doubt = np.where(told, 0.01 + 0.5 * np.exp(-depth / 2) + 0.3 * found.any(axis=0), np.nan)
    clear = gaussian_filter1d(np.where(seen, np.minimum(match, 1.1), 0.45), 2) ** 3
    return Stretch(path, closed, np.column_stack(signs), told_doubt, hazards[use], clear)
