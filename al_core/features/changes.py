"""Tells footage in which something happens from footage in which nothing does."""

import cv2

from al_core.arrays import Bytes

_MOST_PIXELS = 640 * 360
_LEAST, _MOST = 7, 14  # grey levels: a smaller difference never counts, and a larger one always does
_TIMES_THE_NOISE = 9  # the mean difference, which in a still picture is all noise


def change_size(width: int, height: int) -> tuple[int, int]:
    """The size at which pictures are compared. Halving them at least averages a sensor's noise away."""
    scale = 0.5
    while width * height * scale**2 > _MOST_PIXELS:
        scale /= 2
    return max(round(width * scale), 2), max(round(height * scale), 2)


class Reference:
    """A grey picture that later ones are held against, so that even the slowest change adds up."""

    def __init__(self, picture: Bytes) -> None:
        self._smooth = cv2.blur(picture, (3, 3))

    def differs_from(self, picture: Bytes) -> bool:
        """One small spot is enough."""
        difference = cv2.absdiff(cv2.blur(picture, (3, 3)), self._smooth)
        largest = int(difference.max())
        if largest <= _LEAST:
            return False
        return largest > min(_TIMES_THE_NOISE * cv2.mean(difference)[0], _MOST)
