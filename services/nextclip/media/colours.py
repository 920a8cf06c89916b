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
_Levels = NDArray[np.uint16]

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

_PAPER_WHITE = 203  # cd/m², which BT.2408 maps to the white of an ordinary screen
_KNEE = 0.7  # of paper white; brighter light is squeezed into what is left
_BRIGHTEST = 1000  # cd/m²
_TOP = 65535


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
    import cv2  # slow to import

    def scaled(pixels: str) -> _Levels:
        return np.asarray(scaler.reformat(frame, *size, pixels, interpolation="AREA", threads=1).to_ndarray())

    if colours.deep_grey:
        grey = cv2.convertScaleAbs(scaled("gray16le"), alpha=255 / (2**colours.bits - 1))
        return np.asarray(grey if layout == "gray" else cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB))
    if colours.matrix in (_YCGCO, _ICTCP):
        levels = _unmixed(scaled("yuv444p16le"), colours, frame.color_range == _FULL_RANGE)
    else:
        levels = scaled("rgb48le")
    if colours.transfer in (_PQ, _HLG):
        light = np.asarray(
            cv2.transform(_light(colours.transfer).take(levels), _to_bt709(colours)), np.uint16
        )
        rgb = _tones().take(light)
    else:
        rgb = np.asarray(cv2.convertScaleAbs(levels, alpha=1 / 257))
    if layout == "rgb24":
        return rgb
    return np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY if layout == "gray" else cv2.COLOR_RGB2BGR))


def _unmixed(planes: _Levels, colours: Colours, full_range: bool) -> _Levels:
    """R'G'B' from YCgCo, or L'M'S' from ICtCp."""
    black, spans = (0, [_TOP] * 3) if full_range else (16 * 256, [219 * 256, 224 * 256, 224 * 256])
    signal = (planes - np.array([black, 32768, 32768], np.float32)) * (_TOP / np.array(spans, np.float32))
    ictcp = _ICTCP_TO_LMS.get(colours.transfer, _ICTCP_TO_LMS[_PQ])
    matrix = _FROM_YCGCO if colours.matrix == _YCGCO else ictcp
    return np.asarray((signal @ matrix.T.astype(np.float32)).clip(0, _TOP), np.uint16)


def _to_bt709(colours: Colours) -> NDArray[np.float64]:
    primaries = np.eye(3) if colours.primaries == _BT709 else _BT2020_TO_BT709
    return np.asarray(primaries @ _LMS_TO_BT2020 if colours.matrix == _ICTCP else primaries)


@cache
def _light(transfer: int) -> _Levels:
    """The light of each level of the signal (BT.2100), up to `_BRIGHTEST`."""
    signal = np.linspace(0, 1, _TOP + 1)
    if transfer == _PQ:
        root = signal ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (16384 / 2610)
    else:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2
    return np.asarray(np.rint(np.minimum(nits / _BRIGHTEST, 1) * _TOP), np.uint16)


@cache
def _tones() -> Bytes:
    """What an ordinary screen is sent for each level of light."""
    light = np.linspace(0, _BRIGHTEST / _PAPER_WHITE, _TOP + 1)
    excess = np.maximum(light - _KNEE, 0)
    squeezed = light - excess + (1 - _KNEE) * excess / (excess + 1 - _KNEE)
    return np.asarray(np.rint(255 * squeezed ** (1 / 2.4)), np.uint8)
