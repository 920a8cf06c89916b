"""The pictures that FFmpeg's scaler refuses or gets wrong: HDR, unusual matrices, and dim 16-bit grey."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from al_core.arrays import Bytes

Layout = Literal["gray", "rgb24", "bgr24"]
_Signal = NDArray[np.float32]

# The codes of ITU-T H.273.
_BT709, _YCGCO, _BT2020, _ICTCP = 1, 8, 9, 14
_SCALER_KNOWS = {0, 1, 2, 4, 5, 6, 7, 9}
_PQ, _HLG = 16, 18
_FULL_RANGE = 2

# The matrices of ITU-R BT.2100 and BT.2087.
_FROM_YCGCO = np.array([[1, -1, 1], [1, 1, 0], [1, -1, -1]])
_ICTCP_TO_LMS = {
    _PQ: np.linalg.inv(np.array([[2048, 2048, 0], [6610, -13613, 7003], [17933, -17390, -543]]) / 4096),
    _HLG: np.linalg.inv(np.array([[2048, 2048, 0], [3625, -7465, 3840], [9500, -9212, -288]]) / 4096),
}
_LMS_TO_BT2020 = np.linalg.inv(np.array([[1688, 2146, 262], [683, 2951, 462], [99, 309, 3688]]) / 4096)
_BT2020_TO_BT709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
)
_GREY = np.array([0.299, 0.587, 0.114], np.float32)

_PAPER_WHITE = 203  # cd/m², which BT.2408 maps to the white of an ordinary screen
_KNEE = 0.7  # of paper white; brighter light is squeezed into what is left
_LEVELS = 4096


@dataclass(frozen=True)
class Colours:
    """How a video's numbers stand for colours."""

    matrix: int = _BT709
    transfer: int = _BT709
    primaries: int = _BT709
    deep_grey: bool = False
    bits: int = 16
    """How many of its 16 bits deep grey uses. Cameras with 10 or 12 leave the top ones empty."""

    @staticmethod
    def of(frame: av.VideoFrame) -> "Colours":
        deep_grey = frame.format.name.startswith("gray16")
        return Colours(frame.colorspace, frame.color_trc, frame.color_primaries, deep_grey)

    @property
    def ordinary(self) -> bool:
        """Whether FFmpeg's scaler does it all."""
        return self.matrix not in (_YCGCO, _ICTCP) and self.transfer not in (_PQ, _HLG) and self.bits == 16


def make_scalable(frame: av.VideoFrame) -> None:
    """Name a matrix that the scaler accepts. `Colours` remembers the true one."""
    if frame.colorspace not in _SCALER_KNOWS:
        frame.colorspace = _BT2020


def brightest(frame: av.VideoFrame) -> int:
    """Of a 16-bit grey picture."""
    make_scalable(frame)
    return int(frame.reformat(format="gray16le", threads=1).to_ndarray().max())


def converted(
    frame: av.VideoFrame, size: tuple[int, int], layout: Layout, colours: Colours, scaler: VideoReformatter
) -> Bytes:
    """The picture as an ordinary screen shows it, for colours that are not `ordinary`."""

    def scaled(pixels: str) -> _Signal:
        small = scaler.reformat(frame, *size, pixels, interpolation="AREA", threads=1)
        return small.to_ndarray().astype(np.float32)

    if colours.deep_grey:
        rgb = np.repeat(scaled("gray16le")[..., None], 3, axis=2) / (2**colours.bits - 1)
    elif colours.matrix in (_YCGCO, _ICTCP):
        rgb = _unmixed(scaled("yuv444p16le"), colours, frame.color_range == _FULL_RANGE)
    else:
        rgb = scaled("rgb48le") / 65535
    if colours.transfer in (_PQ, _HLG):
        rgb = _tone_mapped(rgb, colours)
    picture = rgb @ _GREY if layout == "gray" else rgb[..., :: -1 if layout == "bgr24" else 1]
    return np.asarray(np.rint(picture.clip(0, 1) * 255), np.uint8)


def _unmixed(planes: _Signal, colours: Colours, full_range: bool) -> _Signal:
    """R'G'B' from YCgCo, or L'M'S' from ICtCp."""
    black, spans = (0, [65535] * 3) if full_range else (16 * 256, [219 * 256, 224 * 256, 224 * 256])
    signal = np.asarray((planes - [black, 32768, 32768]) / spans, np.float32)
    if colours.matrix == _YCGCO:
        return _mixed(signal, _FROM_YCGCO)
    return _mixed(signal, _ICTCP_TO_LMS.get(colours.transfer, _ICTCP_TO_LMS[_PQ]))


def _tone_mapped(signal: _Signal, colours: Colours) -> _Signal:
    light = _light(colours.transfer)[np.rint(signal.clip(0, 1) * (_LEVELS - 1)).astype(np.intp)]
    if colours.matrix == _ICTCP:
        light = _mixed(light, _LMS_TO_BT2020)
    if colours.primaries != _BT709:
        light = _mixed(light, _BT2020_TO_BT709).clip(0)
    excess = np.maximum(light - _KNEE, 0)
    squeezed = light - excess + (1 - _KNEE) * excess / (excess + 1 - _KNEE)
    return np.asarray(squeezed ** (1 / 2.4), np.float32)


@cache
def _light(transfer: int) -> _Signal:
    """The light of each level of the signal, as a share of paper white (BT.2100)."""
    signal = np.linspace(0, 1, _LEVELS)
    if transfer == _PQ:
        root = signal ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (16384 / 2610)
    else:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2
    return np.asarray(nits / _PAPER_WHITE, np.float32)


def _mixed(pixels: _Signal, matrix: NDArray[np.floating] | NDArray[np.integer]) -> _Signal:
    return np.asarray(pixels @ matrix.T.astype(np.float32))
