"""Generated videos that show their own frame number, in digits for people and in bits for tests."""

from fractions import Fraction

import av
import cv2
import numpy as np

_BITS = 10
WIDTH, HEIGHT = 240, 160
"""As shown."""


def picture(number):
    """The bits fill the top quarter, lowest on the left, so a turned or mirrored picture reads wrong."""
    image = np.full((HEIGHT, WIDTH, 3), 90, np.uint8)
    bits = (number >> np.arange(_BITS)) & 1
    image[: HEIGHT // 4] = np.repeat(40 + 170 * bits, WIDTH // _BITS)[:, None]
    cv2.putText(image, str(number), (20, 125), cv2.FONT_HERSHEY_SIMPLEX, 2, (200, 200, 60), 3)
    return image


def number_in(image):
    height, width = image.shape[:2]
    return sum(
        int(image[height // 8, (2 * bit + 1) * width // (2 * _BITS)] > 125) << bit for bit in range(_BITS)
    )


def write_numbered(path, lengths, unit, quarter_turns=0, codec="libx264", first_stamp=0):
    """A frame for each of the `lengths`, which count `unit` seconds. H.264 gets B-frames."""
    with av.open(path, "w") as container:
        rate = 1 / (lengths[0] * Fraction(unit))
        stream = container.add_stream(codec, rate, options={"g": "48", "threads": "1"})
        stream.cctx.time_base = Fraction(unit)
        stream.cctx.width, stream.cctx.height = (HEIGHT, WIDTH) if quarter_turns % 2 else (WIDTH, HEIGHT)
        if quarter_turns:
            stream.set_display_rotation(90 * quarter_turns)  # anticlockwise, when it is shown
        for number, stamp in enumerate(np.cumsum([first_stamp, *lengths[:-1]]).tolist()):
            stored = np.ascontiguousarray(np.rot90(picture(number), -quarter_turns))
            frame = av.VideoFrame.from_ndarray(stored, format="rgb24")
            frame.pts, frame.time_base = stamp, Fraction(unit)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
