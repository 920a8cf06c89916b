"""How well scores rank."""

import numpy as np

from al_core.arrays import Bools, Floats


def roc_auc(scores: Floats, positive: Bools) -> float:
    """The chance that a positive scores above a negative; a tie counts half. There must be both."""
    negatives = np.sort(scores[~positive])
    below, not_above = (np.searchsorted(negatives, scores[positive], side) for side in ("left", "right"))
    return float((below + not_above).mean() / 2 / len(negatives))
