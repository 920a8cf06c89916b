"""Correlation filters that find how the object's size, aspect ratio and angle have changed.

Each is one-dimensional: the object is cut out at a ladder of values of one property, and the filter learns
to peak at the true rung. This extends the scale filter of Danelljan and others (DSST, 2014).
"""

import cv2
import numpy as np

from al_core.arrays import Bytes, Floats
from al_core.tracking.cells import describe

STEPS = np.array([0.05, 0.05, 0.1])
"""From rung to rung: the logarithm of size, half that of the aspect ratio, and radians."""
RATE = 0.04
KEY_SHARE = 0.15
"""The share of the model that stays the key frame's."""

_SIDE = 24
_MARGIN = 1.15
_RUNGS = np.arange(-5, 6)
_FREQUENCIES = 2 * np.pi * np.arange(len(_RUNGS) // 2 + 1) / len(_RUNGS)
_WAVES = np.exp(-1j * np.outer(_FREQUENCIES, _RUNGS)) * np.hanning(len(_RUNGS) + 2)[1:-1]
_TRANSFORM = np.stack([_WAVES.real, _WAVES.imag], axis=2).transpose(1, 0, 2).reshape(len(_RUNGS), -1)
_OFFSETS = np.linspace(-3, 3, 61)
_BELL = np.exp(-0.5 * (0.8 * _FREQUENCIES) ** 2) * np.where(_FREQUENCIES, 2, 1)
_ANSWER = np.exp(1j * np.outer(_FREQUENCIES, _OFFSETS)) * _BELL[:, None]

Ladders = np.ndarray[tuple[int, ...], np.dtype[np.complex64]]
"""Shape (3 properties, frequencies along the ladder, features)."""


class ShapeFilter:
    def __init__(self, patch: Bytes, width: float, height: float, objectness: Floats) -> None:
        """Learns the object of this size, in pixels, at the centre of the key frame's patch."""
        steps = (np.arange(_SIDE) - (_SIDE - 1) / 2) / _SIDE * _MARGIN
        u, v = np.meshgrid(steps * width, steps * height)
        size, aspect, angle = np.multiply.outer(STEPS, _RUNGS)[..., None, None]
        across = [u * np.exp(size), u * np.exp(aspect), u * np.cos(angle) - v * np.sin(angle)]
        down = [v * np.exp(size), v / np.exp(aspect), u * np.sin(angle) + v * np.cos(angle)]
        self._across, self._down = (np.array(m, np.float32).reshape(-1, _SIDE) for m in (across, down))
        key = self.ladders(patch, 0, 0, objectness)
        self._model, self._power = key, np.vecdot(key, key).real
        self._key_model, self._key_power = KEY_SHARE * self._model, KEY_SHARE * self._power

    def ladders(self, patch: Bytes, right: float, down: float, objectness: Floats) -> Ladders:
        """The ladders of the object that lies this many pixels off the patch's centre."""
        x, y = np.float32(right + (patch.shape[1] - 1) / 2), np.float32(down + (patch.shape[0] - 1) / 2)
        rungs = cv2.remap(
            patch, self._across + x, self._down + y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        cells = describe(np.asarray(rungs, np.uint8), objectness).reshape(3, len(_RUNGS), -1)
        spectra = (cells.transpose(0, 2, 1) @ _TRANSFORM.astype(np.float32)).view(np.complex64)
        return np.ascontiguousarray(spectra.transpose(0, 2, 1))

    def change(self, ladders: Ladders) -> Floats:
        """How far each property has moved, in the units of STEPS."""
        answers = ((np.vecdot(self._model, ladders) / (self._power + 0.01)) @ _ANSWER).real
        return np.asarray(_OFFSETS[answers.argmax(axis=1)] * (answers.max(axis=1) > 0) * STEPS)

    def add(self, ladders: Ladders, change: Floats) -> None:
        """Learns ladders on which the object lay `change` off the middle rung."""
        recentre = np.exp(1j * np.outer(change / STEPS, _FREQUENCIES)).astype(np.complex64)[..., None]
        model, power = (
            ladders * ((1 - KEY_SHARE) * recentre),
            (1 - KEY_SHARE) * np.vecdot(ladders, ladders).real,
        )
        self._model = (1 - RATE) * self._model + RATE * (model + self._key_model)
        self._power = (1 - RATE) * self._power + RATE * (power + self._key_power)
