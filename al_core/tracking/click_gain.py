"""What a click on each frame of a stretch is worth: the wrong frames that it is expected to put right."""

import numpy as np

from al_core.arrays import Floats, kernel
from al_core.tracking.fusion import Stretch

FADE = 2.0
"""A click's help falls by e to this power over the length of its stretch."""
FAR = 0.8
"""A lone pass is best checked this far along: the pass back tests every frame between."""


@kernel
def _reach(doubt: Floats, survival: Floats) -> Floats:
    """For each frame, the doubt on it and before it that a pass from there would live to clear."""
    reached = doubt.copy()
    for t in range(1, len(doubt)):
        reached[t] += survival[t] * reached[t - 1]
    return reached


def blind_gain(doubt: Floats, closed: bool) -> Floats:
    """From a frame's place in its stretch alone."""
    place = np.linspace(0, 1, len(doubt))
    worth = 4 * place * (1 - place) if closed else np.exp(-(((place - FAR) / 0.25) ** 2))
    return np.asarray(0.6 * doubt.sum() * worth)


def gain(stretch: Stretch, doubt: Floats) -> Floats:
    if not stretch.checked:
        return blind_gain(doubt, closed=False) * stretch.clear
    survival = np.exp(-FADE / len(doubt) - np.minimum(stretch.hazard, 0.1))
    reached = _reach(doubt, survival) + _reach(doubt[::-1].copy(), survival[::-1].copy())[::-1] - doubt
    place = np.linspace(0, 1 if stretch.closed else 0.5, len(doubt))
    # A click beside a key frame, or where the passes are already sure, would mostly repeat them.
    return np.asarray(reached * stretch.clear * 4 * place * (1 - place) * (doubt / doubt.max()) ** 0.75)
