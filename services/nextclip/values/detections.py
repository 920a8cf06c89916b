"""What a detector has found."""

import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from nextclip.values.labels import Box


class Waypoint(NamedTuple):
    frame: int
    box: Box


@dataclass(frozen=True)
class Detection:
    """An action that the detector believes in. It is never a label until someone sends it back as one."""

    label: str
    start_frame: int
    end_frame: int
    box: Box | None
    """Around the whole action."""
    score: float
    """The chance that it is a true action."""
    path: tuple[Waypoint, ...] = ()
    """Where the actor is as it goes, about four times a second; empty if the detector cannot tell."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "path", tuple(Waypoint(frame, Box(*box)) for frame, box in self.path))

    def box_at(self, frame: int) -> Box | None:
        """The actor's box on one frame; without a path, the box around the whole action."""
        if not self.path:
            return self.box
        after = bisect.bisect_left(self.path, frame, key=lambda point: point.frame)
        earlier, later = self.path[max(after - 1, 0)], self.path[min(after, len(self.path) - 1)]
        part = (frame - earlier.frame) / (later.frame - earlier.frame) if later.frame > earlier.frame else 0
        return Box(*(a + part * (b - a) for a, b in zip(earlier.box, later.box, strict=True)))


def asked_about(suggestions: Iterable[Detection]) -> Detection | None:
    """The suggestion that the detector is least sure of, among those that have a place."""
    placed = (one for one in suggestions if one.box or one.path)
    return min(placed, key=lambda one: abs(one.score - 0.5), default=None)


@dataclass(frozen=True)
class LabelRules:
    """What a label's detector is told besides the answers."""

    label: str
    zone: Box | None = None
    """As shares of the picture's width and height; None for the whole picture."""
    excludes: tuple[str, ...] = ()
