"""Turns a decoded frame into an upright picture of the size that is wanted."""

from dataclasses import dataclass, field
from typing import cast

import av
import numpy as np
from av.video.plane import VideoPlane
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream

from al_core.arrays import Bytes
from nextclip.media.colours import Colours, Layout, converted, make_scalable

_SMALL_PIXELS = 640 * 480


@dataclass(frozen=True)
class Orientation:
    """How a stored picture becomes the one shown."""

    width: int
    height: int
    """Of the picture as shown."""
    transposed: bool
    flip_x: bool
    flip_y: bool
    colours: Colours = field(default_factory=Colours)

    @staticmethod
    def of(frame: av.VideoFrame, stream: VideoStream) -> "Orientation":
        shape = stream.sample_aspect_ratio
        width, height = max(round(frame.width * (float(shape) if shape else 1)), 1), frame.height
        matrix = frame.side_data.get("DISPLAYMATRIX")
        # The display matrix sends a stored (p, q) to (a p + c q, b p + d q).
        a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist() if matrix else (1, 0, 0, 0, 1)
        colours = Colours.of(frame)
        if abs(b) > abs(a):
            return Orientation(height, width, transposed=True, flip_x=c < 0, flip_y=b < 0, colours=colours)
        return Orientation(width, height, transposed=False, flip_x=a < 0, flip_y=d < 0, colours=colours)


class Scaler:
    """Makes upright pictures of one size from decoded frames."""

    def __init__(
        self,
        shown: Orientation,
        size: tuple[int, int],
        colours: Layout,
        rough: bool = False,
    ) -> None:
        """A `rough` one looks at only some of the pixels of a large picture."""
        self._rough = rough
        self._shown = shown
        self._width, self._height = size[::-1] if shown.transposed else size
        self._colours = colours
        self._sampler, self._reformatter = VideoReformatter(), VideoReformatter()

    def __call__(self, frame: av.VideoFrame) -> Bytes:
        make_scalable(frame)
        if self._rough and frame.width * frame.height > _SMALL_PIXELS:
            frame = self._sampler.reformat(
                frame, 4 * self._width, 4 * self._height, interpolation="POINT", threads=1
            )
        while _can_halve(frame) and frame.width >= 2 * self._width and frame.height >= 2 * self._height:
            frame = _halved(frame)
        size = self._width, self._height
        if self._shown.colours.ordinary:
            scaled = self._reformatter.reformat(frame, *size, self._colours, interpolation="AREA", threads=1)
            picture = scaled.to_ndarray()
        else:
            picture = converted(frame, size, self._colours, self._shown.colours, self._reformatter)
        if self._shown.transposed:
            picture = picture.swapaxes(0, 1)
        flipped = picture[:: -1 if self._shown.flip_y else 1, :: -1 if self._shown.flip_x else 1]
        return np.ascontiguousarray(flipped, np.uint8)


def _can_halve(frame: av.VideoFrame) -> bool:
    even = frame.width % 4 == frame.height % 4 == 0
    return (
        even and frame.width * frame.height > _SMALL_PIXELS and frame.format.name in ("yuv420p", "yuvj420p")
    )


def _halved(frame: av.VideoFrame) -> av.VideoFrame:
    """OpenCV halves a large picture several times as fast as FFmpeg's general scaler shrinks it."""
    import cv2  # slow to import

    def pixels(plane: VideoPlane) -> Bytes:
        return np.frombuffer(cast(bytes, plane), np.uint8).reshape(-1, plane.line_size)[
            : plane.height, : plane.width
        ]

    half = av.VideoFrame(frame.width // 2, frame.height // 2, frame.format.name)
    half.colorspace, half.color_range = frame.colorspace, frame.color_range
    for large, small in zip(frame.planes, half.planes, strict=True):
        cv2.resize(pixels(large), (small.width, small.height), pixels(small), interpolation=cv2.INTER_AREA)
    return half
