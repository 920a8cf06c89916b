"""The trackers, by the name that users choose them by. Each is imported on first use."""

import pkgutil

from al_core.tracking.boxes import Frames
from al_core.tracking.estimate import Tracker

STRATEGIES = {
    "auto": "two_way:TwoWayTracker",
    "even": "two_way:EvenTracker",
    "ecl": "poster:PosterTracker",
}


def make_tracker(strategy: str, frames: Frames, threads: int) -> Tracker:
    tracker: Tracker = pkgutil.resolve_name(f"al_core.tracking.{STRATEGIES[strategy]}")(frames, threads)
    return tracker
