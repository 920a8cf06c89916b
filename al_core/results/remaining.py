"""A bound on the actions that a best-first search has not reached."""

import numpy as np
from scipy.special import bdtrin

from al_core.arrays import Floats

_RISK = 0.025  # under 5%, as the best of several stretches is taken, again after each answer
_STRETCHES = 10


def most_left(answers: Floats, clips_left: int) -> float:
    """`answers` are the numbers of actions in the clips that were handed out best first, oldest first.

    Those clips were at least as likely as the ones that are left. So the last n of them are no worse than a
    random sample of n from n + `clips_left`, and if only k showed the action, few others can.
    """
    if not clips_left:
        return 0.0
    showing = np.flatnonzero(answers[::-1])
    lengths = np.r_[showing, len(answers)][:_STRETCHES]
    found, lengths = np.flatnonzero(lengths), lengths[lengths > 0]
    if not len(lengths):
        return np.inf
    possible = np.floor(bdtrin(found, _RISK, lengths / (lengths + clips_left))) - found
    each = answers[answers > 0].mean() if len(showing) else 1
    return float(np.nanmin(np.r_[possible, np.inf]) * each)
