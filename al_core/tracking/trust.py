"""How likely each of a stretch's two passes is to be on the object, frame by frame.

Each pass is a Markov chain, on or off, that starts on at its key frame. Its chances of staying on and of
getting back on come from its own scores. The two chains are tied by whether their boxes meet: passes that
came from opposite ends are seldom in one place by mistake.
"""

import numpy as np
from scipy.ndimage import maximum_filter1d, minimum_filter1d
from scipy.special import expit

from al_core.arrays import Floats, kernel
from al_core.tracking import weights
from al_core.tracking.boxes import overlap
from al_core.tracking.follower import LIKENESS, MATCH, MISSING, RIVAL, SCENERY, SURPRISE

ON_OBJECT = 0.3
"""A pass is on the object, though perhaps with a poor box, at this overlap."""
FLOOR = 0.001
"""However good or bad a pass looks, it changes state with at least this chance."""
SHARED_MISTAKE = 0.7
"""How much each frame on which the passes meet counts against both being off."""
TRESPASS = 0.3
"""How much each frame on another track's object counts against a pass that the other pass does not meet."""


def _mean_ahead(values: Floats, length: int) -> Floats:
    return np.convolve(np.pad(values, (0, length - 1), mode="edge"), np.full(length, 1 / length), "valid")


def signs(rows: Floats) -> Floats:
    """The signs of trouble on each frame of a pass, in the order of `weights.STAY_ON`."""
    match, likeness = np.clip(rows[:, MATCH], 0, 1.2), np.clip(rows[:, LIKENESS], 0, 0.7)
    surprise, missing = np.sqrt(np.minimum(rows[:, SURPRISE], 2)), rows[:, MISSING]
    ahead, behind = _mean_ahead(likeness, 15), _mean_ahead(likeness[::-1], 15)[::-1]
    return np.column_stack(
        [
            np.ones(len(rows)),
            match,
            minimum_filter1d(match, 7),
            np.minimum(rows[:, RIVAL], 1),
            likeness,
            ahead - behind,
            surprise,
            maximum_filter1d(surprise, 7),
            rows[:, SCENERY],
            np.log1p(np.minimum(missing, 20)),
        ]
    )


def transitions(rows: Floats) -> Floats:
    """Shape (frames, 2, 2): the chance of being off or on, given off or on at the frame before."""
    on = expit(signs(rows) @ np.array([weights.GET_ON, weights.STAY_ON]).T)
    on = np.clip(on, FLOOR, 1 - FLOOR)
    return np.stack([1 - on, on], axis=2)


@kernel
def _posterior(forward: Floats, backward: Floats, evidence: Floats) -> Floats:
    """The forward-backward algorithm. States are indexed [frame, forward pass is on, backward pass is on]."""
    before, after = evidence.copy(), np.ones_like(evidence)
    for t in range(1, len(evidence)):
        before[t] *= forward[t].T.copy() @ before[t - 1] @ backward[t - 1].T.copy()
        before[t] /= before[t].sum()
    for t in range(len(evidence) - 2, -1, -1):
        after[t] = forward[t + 1] @ (after[t + 1] * evidence[t + 1]) @ backward[t]
        after[t] /= after[t].sum()
    return before * after


def trust(forward: Floats, backward: Floats | None, absent: list[int], taken: Floats) -> Floats:
    """Shape (frames, 2, 2): the joint chance that the forward and the backward pass are off or on.

    Both passes are in the order of `forward`. With no backward pass, it is always off.
    On the frames `absent`, which are marked not visible, both are.
    `taken`, shape (2, frames), is the chance that each pass's box is on another track's object.
    """
    evidence = np.ones((len(forward), 2, 2))
    evidence[:, 1, :] *= 1 - TRESPASS * taken[0, :, None]
    evidence[:, :, 1] *= 1 - TRESPASS * taken[1, :, None]
    if backward is None:
        evidence[:, :, 1] = 0
        reverse: Floats = np.tile(np.eye(2), (len(forward), 1, 1))
    else:
        meeting = overlap(forward[:, :4], backward[:, :4])
        met = meeting > 0.3
        evidence[met] = [[SHARED_MISTAKE, 0.2], [0.2, 1]]
        evidence[meeting < 0.1, 1, 1] *= 0.2
        evidence[meeting == 0, 1, 1] *= 0.05
        evidence[-1, :, 0] = 0
        reverse = transitions(backward[::-1])[::-1].copy()
    evidence[0, 0, :] = 0
    evidence[absent] = [[1, 0], [0, 0]]
    joint = _posterior(transitions(forward), reverse, evidence)
    return np.asarray(joint / joint.sum(axis=(1, 2), keepdims=True))
