"""What every tracker answers: a box on each frame, how doubtful it is, and what a click would gain."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from al_core.arrays import Floats
from al_core.tracking.boxes import KeyFrames, Path

if TYPE_CHECKING:  # it brings in Numba and OpenCV
    from al_core.tracking.passes import Pass

GOOD_ENOUGH = 0.02
"""A track is finished once its expected share of wrong frames is below this.

The aim is 5%. The expectation is a mean over tracks, so it must be lower for nine in ten to meet the aim.
"""


@dataclass(frozen=True)
class Estimate:
    path: Path
    doubt: Floats
    """For each frame, the chance that it is wrong. It is 0 on key frames."""
    gain: Floats
    """For each frame, what a click there is worth, in frames. It is negative on key frames."""
    pending: int = 0
    """How many frames lie in stretches that have not been followed to their ends."""

    @property
    def wrong_share(self) -> float:
        return float(self.doubt.mean())

    @property
    def good_enough(self) -> bool:
        return self.wrong_share < GOOD_ENOUGH

    def next_frame(self, force: bool = False) -> int | None:
        """None once the track is good enough or, with `force`, once every frame is a key frame."""
        frame = int(self.gain.argmax())
        return frame if self.gain[frame] >= 0 and (force or not self.good_enough) else None


class Tracker(Protocol):
    def passes(self, keys: KeyFrames) -> "list[Pass]":
        """The work that `estimate` would wait for, which a caller may run with that of other tracks."""
        ...

    def estimate(self, keys: KeyFrames, others: Sequence[Estimate] = (), wait: bool = True) -> Estimate:
        """The answer depends on the arguments alone, never on the order of the keys or on earlier calls.

        At least one key frame is visible. `others` are the scene's other objects, on the same frames.
        Without `wait`, it guesses where the passes have not got to.
        """
        ...


def best_click(estimates: Sequence[Estimate], force: bool = False) -> tuple[int, int] | None:
    """With one budget for several tracks: the index of the track that gains most, and its frame."""
    asked = [(index, estimate.next_frame(force)) for index, estimate in enumerate(estimates)]
    clicks = [(index, frame) for index, frame in asked if frame is not None]
    return max(clicks, key=lambda click: estimates[click[0]].gain[click[1]], default=None)
