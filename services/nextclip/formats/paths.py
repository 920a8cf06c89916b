"""A box that moves, as CVAT, Label Studio, MOT and VATIC describe it, and what it means to nextclip."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nextclip.values.labels import Action, Box

DIGITS = 9  # of a pixel: enough to keep any drawn box, and few enough to drop the error of changing units


class Point(NamedTuple):
    """It holds until the next point: shown and moving towards that, or hidden."""

    frame: int
    box: Box | None
    key: bool = True
    """A person set it."""


@dataclass(frozen=True)
class Path:
    label: str
    points: list[Point]
    """In order of frame."""
    within: tuple[int, int]
    """The frames that its author could see. The last point holds to their end."""
    kind: str = ""
    """If the file says: "track", or an action with this box ("action"), none ("span") or a "drawn" one."""
    complete: bool = False
    """`within` is its own range, and its key points are all of its key frames."""

    def track(self) -> tuple[tuple[int, int], dict[int, Box | None]]:
        """Its range of frames, and its key frames. It must be shown somewhere."""
        shown = [at for at, point in enumerate(self.points) if point.box]
        afters = [*(point.frame for point in self.points[1:]), self.within[1]]
        first, last = self.points[shown[0]], self.points[shown[-1]]
        start, end = self.within if self.complete else (first.frame, max(afters[shown[-1]], last.frame + 1))
        keys = {frame: box for frame, box, key in self.points if key and start <= frame < end}
        if not self.complete:
            # Both ends of a gap become key frames, or a tracker would look for the object inside it.
            for point, after in zip(self.points, afters, strict=True):
                if not point.box and start < point.frame < end:
                    keys |= {point.frame: None, after - 1: None}
        if not any(keys.values()):
            keys[first.frame] = first.box
        return (start, end), dict(sorted(keys.items()))

    def actions(self, width: int, height: int) -> Iterator[Action]:
        """One for each stretch in which it is shown, with the box that covers its whole way."""
        start, boxes = 0, list[Box]()
        for frame, box, _ in [*self.points, Point(self.within[1], None)]:
            if box:
                start = start if boxes else frame
                boxes.append(box)
            elif boxes:
                around = covering(boxes, width, height, clip=self.kind != "action")
                whole = self.kind == "span" or (self.kind != "action" and around == (0, 0, width, height))
                yield Action(start, max(frame, start + 1), None if whole else around)
                boxes = []


def covering(boxes: list[Box], width: int, height: int, clip: bool = True) -> Box | None:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.x + box.w for box in boxes), max(box.y + box.h for box in boxes)
    if clip:
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
    return from_corners(left, top, right, bottom, width, height)


def from_corners(left: float, top: float, right: float, bottom: float, width: int, height: int) -> Box | None:
    """None if nothing of it is in the picture."""
    if not (left < right and top < bottom and left < width and top < height and right > 0 and bottom > 0):
        return None
    return Box(
        round(left, DIGITS), round(top, DIGITS), round(right - left, DIGITS), round(bottom - top, DIGITS)
    )


def upright(
    corners: tuple[float, float, float, float], degrees: float, pivot: tuple[float, float]
) -> tuple[float, float, float, float]:
    """The corners of the upright box around one that is turned clockwise about `pivot`."""
    turn, centre = cmath.rect(1, math.radians(degrees)), complex(*pivot)
    moved = [(complex(x, y) - centre) * turn + centre for x in corners[::2] for y in corners[1::2]]
    across, down = [point.real for point in moved], [point.imag for point in moved]
    return min(across), min(down), max(across), max(down)
