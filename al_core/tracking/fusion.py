"""One box for each frame of a stretch, from the passes that start at its ends, and how doubtful it is."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solveh_banded
from scipy.ndimage import gaussian_filter1d
from scipy.special import expit

from al_core.arrays import Bools, Floats
from al_core.tracking import weights
from al_core.tracking.boxes import Path, overlap
from al_core.tracking.follower import LIKENESS, MATCH, MISSING, RIVAL, SCENERY
from al_core.tracking.gaps import checked_afar, departure, describe_gaps, sort_gaps, told_doubt
from al_core.tracking.trust import transitions, trust

SURE = 0.4
"""A pass that is on the object with a lower chance than this is ignored."""
CLOSURE = 0.5
"""The share of a pass's error at its far end that is taken off along the way."""
STIFFNESS = 30.0
EVEN_MOTION = 0.007
"""At this acceleration, in object sizes for each squared frame, the path is half as stiff."""


@dataclass(frozen=True)
class Stretch:
    path: Path
    closed: bool
    """Whether it has a visible key frame at both ends."""
    checked: bool
    """Whether it has a key frame of any kind towards its far end."""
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


def _steady(shapes: Floats, match: Floats, closed: bool) -> Floats:
    """The centres as a smoothing spline, which is stiff where the object moves evenly and the match is poor.

    Before a fixed camera, a box that trembles is following the object's limbs or what passes in front of it.
    """
    weight = np.clip(match, 0.2, 1) ** 2
    weight[[0, -1 if closed else 0]] = 100
    bends = np.diff(gaussian_filter1d(shapes[:, :2], 1.5, axis=0), 2, axis=0)
    bend = gaussian_filter1d(np.linalg.norm(bends, axis=1) / np.exp(shapes[1:-1, 2:].mean(axis=1)), 10)
    stiffness = STIFFNESS / (1 + (bend / EVEN_MOTION) ** 2)
    bands = [  # of diag(weight) + D' diag(stiffness) D, where D takes second differences
        np.convolve(stiffness, [0, 0, 1]),
        np.convolve(stiffness, [0, -2, -2]),
        np.convolve(stiffness, [1, 4, 1]) + weight,
    ]
    return np.asarray(solveh_banded(np.array(bands), weight[:, None] * shapes[:, :2]))


def fuse(
    forward: Floats, backward: Floats | None, absent: list[int], taken: Floats, picture: tuple[int, int]
) -> Stretch:
    """Both passes are in the order of `forward`. See `trust` for `absent` and `taken`."""
    closed, other = backward is not None, forward if backward is None else backward
    joint, passes = trust(forward, backward, absent, taken), np.stack([forward, other])
    on = np.stack([joint[:, 1].sum(axis=1), joint[:, :, 1].sum(axis=1)])
    found = passes[..., MISSING] == 0
    use = (on * np.where(found, 1, 0.5)).argmax(axis=0), np.arange(len(forward))
    use[0][[0, -1]] = 0, closed
    gone = len(forward) if closed else departure(forward[:, :4], found[0], absent, picture)
    chosen, (seen, told) = passes[use], sort_gaps(on[use] > SURE, found[use], absent, gone)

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
    if len(shapes) > 2 and passes[..., SCENERY].any():
        shapes[:, :2] = _steady(shapes, chosen[:, MATCH], closed)
    path = _to_path(shapes)

    rival = gaussian_filter1d(np.minimum(chosen[:, RIVAL], 1), 3)
    # An object that stands still at a key frame is part of the scenery, and may rightly look like it.
    at_rest = max(forward[1:6, SCENERY].mean(), other[-6:-1, SCENERY].mean() * closed)
    likeness = np.clip(chosen[:, LIKENESS], 0, 0.7)
    hidden, depth, left = describe_gaps(path, seen, picture)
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
        rival,
        np.maximum(chosen[:, SCENERY] - at_rest, 0),
    ]
    hazards = np.stack([transitions(forward)[:, 1, 0], transitions(other[::-1])[::-1, 1, 0]])
    hiding = np.where(told, told_doubt(depth, found.any(axis=0), gone), np.nan)
    checked = closed or checked_afar(absent, len(path))
    clear = gaussian_filter1d(np.where(seen, np.minimum(match, 1.1), 0.45), 2) ** 3 * (1 - 0.9 * rival)
    return Stretch(path, closed, checked, np.column_stack(signs), hiding, hazards[use], clear)
