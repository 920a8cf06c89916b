"""The trackers, by the name that users choose them by. Each is imported on first use."""

import pkgutil

import numpy as np

from al_core.tracking.boxes import Frames
from al_core.tracking.estimate import Tracker

STRATEGIES = {
    "auto": "two_way:TwoWayTracker",
    "even": "two_way:EvenTracker",
    "ecl": "ecl:PosterTracker",
}


def make_tracker(strategy: str, frames: Frames, threads: int) -> Tracker:
    tracker: Tracker = pkgutil.resolve_name(f"al_core.tracking.{STRATEGIES[strategy]}")(frames, threads)
    return tracker


def warm_up() -> None:
    """Compiles or loads the default tracker's kernels, so that the first click does not wait for them."""
    picture = np.indices((48, 48, 3)).prod(axis=0).astype(np.uint8)
    make_tracker("auto", [picture] * 4, threads=1).estimate({0: (16, 16, 16, 16), 3: (16, 16, 16, 16)})
