"""Principal components, and the sample of a pool that they are fitted to."""

from collections.abc import Sequence

import numpy as np

from al_core.arrays import Floats
from al_core.examples import Features
from al_core.features.step_values import Steps

_TINY = 1e-6


def sample_steps(clips: Sequence[Features], stream: str, most: int = 8000) -> list[Steps]:
    """About `most` steps, in whole clips spread evenly over those that have this stream."""
    holders = [clip.steps for clip in clips if stream in clip.steps.streams]
    return holders[:: max(-(-sum(map(len, holders)) // most), 1)]


def unit(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + _TINY))


def damped_basis(centred: Floats, columns: int, flatten: float) -> Floats:
    """(width, columns) float32, in which the sample has about unit length.

    Directions that hold more than the share `flatten` of the variance are toned down.
    """
    variances, directions = np.linalg.eigh(centred.T @ centred / len(centred))
    variances, directions = variances[::-1].clip(0), directions[:, ::-1]
    damping = 1 + variances / (flatten * variances.sum() + _TINY)
    basis = directions / np.sqrt(damping * ((variances / damping).sum() + _TINY))
    return np.asarray(basis[:, :columns], np.float32)
