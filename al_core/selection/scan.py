"""Runs a detector over the pool."""

from al_core.arrays import Bools, Floats
from al_core.detector.learned import LearnedDetector
from al_core.selection.pool import Pool
from al_core.selection.variance_lookahead import best_windows


def clip_chances(pool: Pool, detector: LearnedDetector, clips: Bools) -> Floats:
    """For each of these clips, in the pool's order, the chance that it shows the action."""
    return detector.calibration(best_windows(pool, detector.model, clips).scores)
