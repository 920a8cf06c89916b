"""A correlation filter that finds the object's centre.

It is the template, no larger than the object, that best tells the object from every shift of the window
around it, in all the windows seen so far: argmin_f sum_t a_t |x_t * f - y|^2 + ridge |f|^2.
The windows enter only through their cross-channel power spectrum, so the cost does not grow with their
number, and a few conjugate gradient steps from the last template keep it up to date.
"""

from functools import cache

import numpy as np

from al_core.arrays import Floats, kernel
from al_core.tracking.cells import CHANNELS, vector_kernel

WINDOW = 32
"""The side of a training window, in cells."""
SPREAD = 0.7
"""The width of the Gaussian answer y, in cells."""
RIDGE = 2.0
RIM_RIDGE = 8.0
"""Weights cost more towards the template's rim, where a box holds mostly background."""

_HALF = WINDOW // 2 + 1
f32 = np.float32

Fourier = tuple[Floats, Floats, Floats, Floats]


@cache
def _fourier(rows: int, columns: int) -> Fourier:
    """The window's Fourier transform and its inverse as real matrices, cut down to a centred rectangle.

    For a rectangle as small as the template, this is several times faster than an FFT.
    """
    down = np.exp(-2j * np.pi / WINDOW * np.outer(np.arange(_HALF), np.arange(rows) - (rows - 1) / 2))
    across = np.exp(
        -2j * np.pi / WINDOW * np.outer(np.arange(WINDOW), np.arange(columns) - (columns - 1) / 2)
    )
    first = np.stack([down.real, down.imag], axis=1).reshape(2 * _HALF, rows)
    second = np.block([[across.real, -across.imag], [across.imag, across.real]])
    mirrored = np.repeat([1] + [2] * (_HALF - 2) + [1], 2) / WINDOW**2
    a, b, c, d = (np.ascontiguousarray(m, f32) for m in (first, second, second.T, first.T * mirrored))
    return a, b, c, d


@kernel
def _to_spectrum(cells: Floats, fourier: Fourier) -> Floats:
    """Shape (_HALF, 2 * WINDOW, CHANNELS): along the middle axis, real parts and then imaginary parts."""
    half = np.dot(fourier[0], cells.reshape(len(cells), -1)).reshape(_HALF, -1, CHANNELS)
    spectrum = np.empty((_HALF, 2 * WINDOW, CHANNELS), f32)
    for row in range(_HALF):
        np.dot(fourier[1], half[row], spectrum[row])
    return spectrum


@kernel
def _to_cells(spectrum: Floats, fourier: Fourier) -> Floats:
    half = np.empty((_HALF, len(fourier[2]), CHANNELS), f32)
    for row in range(_HALF):
        np.dot(fourier[2], spectrum[row], half[row])
    cells: Floats = np.dot(fourier[3], half.reshape(2 * _HALF, -1))
    return cells.reshape(len(cells), -1, CHANNELS)


@kernel
def _by_channel(spectrum: Floats) -> Floats:
    """Shape (CHANNELS, 2, frequencies), in which the loops over pairs of channels vectorise."""
    out = np.empty((CHANNELS, 2, _HALF * WINDOW), f32)
    for row in range(_HALF):
        for part in range(2):
            for k in range(CHANNELS):
                for column in range(WINDOW):
                    out[k, part, row * WINDOW + column] = spectrum[row, part * WINDOW + column, k]
    return out


@vector_kernel
def _blend_power(power: Floats, spectrum: Floats, rate: float) -> None:
    """power = (1 - rate) power + rate x x^H. Real parts lie below the diagonal, imaginary parts above."""
    x = _by_channel(spectrum)
    keep, add = f32(1 - rate), f32(rate)
    for i in range(CHANNELS):
        a, b = x[i, 0], x[i, 1]
        for j in range(i + 1):
            c, d, real, imaginary = x[j, 0], x[j, 1], power[i, j], power[j, i]
            for f in range(len(a)):
                real[f] = keep * real[f] + add * (a[f] * c[f] + b[f] * d[f])
            if j < i:
                for f in range(len(a)):
                    imaginary[f] = keep * imaginary[f] + add * (b[f] * c[f] - a[f] * d[f])


@vector_kernel
def _apply_power(power: Floats, template: Floats, fourier: Fourier, ridge: Floats) -> Floats:
    x = _by_channel(_to_spectrum(template, fourier))
    out = np.empty((_HALF, 2 * WINDOW, CHANNELS), f32)
    for i in range(CHANNELS):
        a, b = power[i, i] * x[i, 0], power[i, i] * x[i, 1]
        for j in range(CHANNELS):
            if j != i:
                c, d, sign = x[j, 0], x[j, 1], f32(1 if j < i else -1)
                real, imaginary = power[max(i, j), min(i, j)], power[min(i, j), max(i, j)]
                for f in range(len(a)):
                    a[f] += real[f] * c[f] - sign * imaginary[f] * d[f]
                    b[f] += real[f] * d[f] + sign * imaginary[f] * c[f]
        for row in range(_HALF):
            for column in range(WINDOW):
                out[row, column, i] = a[row * WINDOW + column]
                out[row, WINDOW + column, i] = b[row * WINDOW + column]
    return _to_cells(out, fourier) + ridge * template


@vector_kernel
def _solve(
    template: Floats, power: Floats, target: Floats, fourier: Fourier, ridge: Floats, steps: int
) -> None:
    """Conjugate gradients, preconditioned with each channel's own power."""
    typical = f32(ridge.mean())
    damping = np.empty((_HALF, 2 * WINDOW, CHANNELS), f32)
    for k in range(CHANNELS):
        inverse = f32(1) / (power[k, k] + typical)
        for row in range(_HALF):
            for column in range(WINDOW):
                damping[row, column, k] = damping[row, WINDOW + column, k] = inverse[row * WINDOW + column]
    residual = target - _apply_power(power, template, fourier, ridge)
    direction, before = np.zeros_like(template), f32(1)
    for _ in range(steps):
        eased = _to_cells(_to_spectrum(residual, fourier) * damping, fourier)
        size = np.dot(residual.ravel(), eased.ravel())
        if size < 1e-12:
            return
        direction = eased + size / before * direction
        image = _apply_power(power, direction, fourier, ridge)
        length = size / np.dot(direction.ravel(), image.ravel())
        template += length * direction
        residual -= length * image
        before = size


class PositionFilter:
    def __init__(self, rows: int, columns: int) -> None:
        self.template = np.zeros((rows, columns, CHANNELS), f32)
        self._power = np.zeros((CHANNELS, CHANNELS, _HALF * WINDOW), f32)
        self._target = np.zeros_like(self.template)
        self._fourier = _fourier(rows, columns)
        radius = np.add.outer(np.linspace(-1, 1, rows) ** 2, np.linspace(-1, 1, columns) ** 2)
        self._ridge = np.repeat((RIDGE + RIM_RIDGE * radius**2)[..., None], CHANNELS, axis=2).astype(f32)
        edge = (
            np.sin(np.pi / 2 * np.minimum((WINDOW / 2 - abs(np.arange(WINDOW) - (WINDOW - 1) / 2)) / 5, 1))
            ** 2
        )
        self._taper = np.repeat(np.outer(edge, edge)[..., None], CHANNELS, axis=2).astype(f32)
        bell = np.fft.fft(np.exp(-0.5 * (np.fft.fftfreq(WINDOW, 1 / WINDOW) / SPREAD) ** 2)).real
        self._answer = np.repeat(np.outer(bell[:_HALF], np.tile(bell, 2))[..., None], CHANNELS, 2).astype(f32)

    def add(self, window: Floats, rate: float) -> None:
        """Gives a window that is centred on the object the share `rate` of the weight."""
        spectrum = _to_spectrum(window * self._taper, _fourier(WINDOW, WINDOW))
        _blend_power(self._power, spectrum, rate)
        self._target += f32(rate) * (_to_cells(spectrum * self._answer, self._fourier) - self._target)

    def fit(self, steps: int, more_ridge: Floats) -> None:
        """`more_ridge`, shaped as the template, keeps weight off what is probably not the object."""
        _solve(self.template, self._power, self._target, self._fourier, self._ridge + more_ridge, steps)
