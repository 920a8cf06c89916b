"""The learned detector's fitted constants. `python -m benchmarks.fit_constants` fits them again.

That script minimises a loss for the calibration's prior. The others are round values, whose neighbours it
measures.
"""

from typing import NamedTuple


class CurvePrior(NamedTuple):
    """What is believed about a label's calibration curve before its own held-out scores are seen."""

    slope: float
    slope_spread: float
    """Of its logarithm."""
    middle: float
    """The score whose chance is one half."""
    middle_spread: float
    early: float
    """With very few labels every score is low, and the middle is lower by this much."""


WINDOW_CURVE = CurvePrior(23.6, 0.425, 0.423, 0.064, 0.055)
REGION_CURVE = CurvePrior(1.2, 0.4, 0.5, 0.8, 0.0)
"""Regions score in log odds already, so this one is set near the identity, not fitted."""

NOISE = 0.2
"""The variance of one label about a window's true score."""
NEAR_MISS = 0.25
"""The target beside an action. At 0, the scene in which it happens would count for nothing."""
LENGTH_STRENGTH = 0.12
"""What a window loses for a length 1.6 standard deviations from the usual one."""
MOST_LENGTH_COST = 0.06
"""What it loses at most for being long."""
RUNNER_UP = 2.0
"""The log odds that a window loses for lying beside a better one."""

GROUP_PENALTY = 1.0
MOVER_PENALTY = 0.2
"""On the squared weights of each kind of region."""
TUBE_THRESHOLD = -0.5
"""The log odds above which a step belongs to an action."""

BOUNDARY = 0.48
SOFTNESS = 0.05
"""The score about which `auto` takes a window to be undecided, and how quickly that fades."""
ENDS_WORTH = 1.0
"""How much doubt about an action's ends counts beside doubt about whether it is there."""
ANSWER_SECONDS = 8.0
"""What a task costs beyond watching its clip. This one is a guess, not a fit."""
