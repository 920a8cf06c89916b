"""A video as the trackers look at it: patches cut around a pose, with what moves marked in them."""

import math
import threading
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from al_core.arrays import Bytes, kernel
from al_core.tracking.boxes import Box, Frames, Image

_PERIOD = 400  # The most frames that share one background.
_SAMPLES = 11
_STILL = 0.12  # With a fixed camera, fewer pixels than this differ from the background.


@dataclass(slots=True)
class Pose:
    """A rotated box: its centre and size in pixels, and its angle in radians."""

    x: float
    y: float
    width: float
    height: float
    angle: float = 0.0

    @classmethod
    def of(cls, box: Box) -> "Pose":
        x, y, width, height = box
        return cls(x + width / 2, y + height / 2, width, height)

    def box(self) -> Box:
        """The upright box around the ellipse that the pose holds."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        width = math.hypot(self.width * cos, self.height * sin)
        height = math.hypot(self.width * sin, self.height * cos)
        return self.x - width / 2, self.y - height / 2, width, height


def cut(image: Image, area: Pose, width: int, height: int) -> Image:
    """`area` resampled to `width` x `height` pixels. The picture's edge continues outward."""
    # Strong shrinking aliases, so it is done in two steps.
    over = 2 if area.width * area.height > 4 * width * height else 1
    columns, rows = width * over, height * over
    cos, sin = math.cos(area.angle), math.sin(area.angle)
    a, b = cos * area.width / columns, -sin * area.height / rows
    c, d = sin * area.width / columns, cos * area.height / rows
    u, v = (columns - 1) / 2, (rows - 1) / 2
    warp = np.array([[a, b, area.x - 0.5 - a * u - b * v], [c, d, area.y - 0.5 - c * u - d * v]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(image, warp, (columns, rows), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    if over > 1:
        patch = cv2.resize(patch, (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(patch, np.uint8)


@kernel
def _mark_moving(patch: Bytes, background: Bytes) -> Bytes:
    marked = np.empty((patch.shape[0], patch.shape[1], 4), np.uint8)
    now, usual, out = patch.ravel(), background.ravel(), marked.ravel()
    for i in range(len(now) // 3):
        difference = np.int32(0)
        for k in range(3):
            out[4 * i + k] = now[3 * i + k]
            difference = max(difference, abs(np.int32(now[3 * i + k]) - np.int32(usual[4 * i + k])))
        excess = int(difference - np.int32(usual[4 * i + 3]))
        out[4 * i + 3] = min(max(10 * excess, 0), 255)
    return marked


def _median(images: list[Image]) -> Image:
    """Pixel by pixel, by sorting with whole-image minima and maxima: ten times faster than np.median."""
    ranked = list(images)
    for last in range(len(ranked) - 1, len(ranked) // 2 - 1, -1):
        for i in range(last):
            ranked[i], ranked[i + 1] = np.minimum(*ranked[i : i + 2]), np.maximum(*ranked[i : i + 2])
    return ranked[len(ranked) // 2]


class Scene:
    def __init__(self, frames: Frames, mark_moving: bool = True) -> None:
        self.frames = frames
        self.count = len(frames)
        self.height, self.width = frames[0].shape[:2]
        self._periods = math.ceil(self.count / _PERIOD)
        self._background = lru_cache(maxsize=3)(self._find_background if mark_moving else lambda _: None)
        self._lock = threading.Lock()
        self._held = threading.local()
        """Each thread keeps its background, or passes in many periods would keep evicting each other's."""

    def look(self, frame: int, area: Pose, width: int, height: int) -> Bytes:
        """A patch for `describe`. If the camera is fixed, it has the fourth channel."""
        period = frame * self._periods // self.count
        if getattr(self._held, "period", None) != period:
            with self._lock:
                self._held.background, self._held.period = self._background(period), period
        background = self._held.background
        patch = cut(self.frames[frame], area, width, height)
        return patch if background is None else _mark_moving(patch, cut(background, area, width, height))

    def _find_background(self, period: int) -> Image | None:
        """The scene without what moves through it, or None if the camera moves.

        A fourth channel says how far each pixel strays with nothing in front of it, as leaves and water do.
        """
        first, last = period * self.count // self._periods, (period + 1) * self.count // self._periods - 1
        samples = [self.frames[int(frame)] for frame in np.linspace(first, last, _SAMPLES)]
        median = _median(samples)
        changes = [abs(sample[::8, ::8].astype(int) - median[::8, ::8]).max(axis=2) for sample in samples]
        if np.median([(change > 24).mean() for change in changes]) > _STILL:
            return None
        strays = (cv2.cvtColor(cv2.absdiff(sample, median), cv2.COLOR_RGB2GRAY) for sample in samples)
        flicker = _median([np.asarray(stray, np.uint8) for stray in strays])
        return np.dstack([median, cv2.convertScaleAbs(cv2.blur(flicker, (3, 3)), alpha=4, beta=8)])
