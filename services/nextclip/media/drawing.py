"""Writes a video again with detections drawn on it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path

import av
import cv2

from al_core.arrays import Bytes
from nextclip.media.decoding import frames
from nextclip.media.scaling import Scaler
from nextclip.values.detections import Detection
from nextclip.values.labels import Box

_COLOURS = [(255, 196, 0), (0, 200, 255), (255, 96, 160), (96, 230, 120), (200, 150, 255), (255, 140, 70)]
_TIME_BASE = Fraction(1, 90_000)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def draw(
    source: Path,
    detections: Sequence[Detection],
    labels: Sequence[str],
    target: Path,
    on_share: Callable[[float], object],
) -> None:
    """H.264 in MP4, upright, with the same frames at the same times. `labels` fix the colours."""
    with av.open(target, "w", format="mp4") as container:
        stream = container.add_stream("libx264", 30, options={"preset": "veryfast", "crf": "21"})
        stream.cctx.time_base = stream.time_base = _TIME_BASE
        stamp = -1
        for frame in frames(source):
            on_share(frame.share)
            if frame.index == 0:
                size = frame.shown.width + frame.shown.width % 2, frame.shown.height + frame.shown.height % 2
                stream.cctx.width, stream.cctx.height = size
                scale = Scaler(frame.shown, size, "rgb24")
            picture = scale(frame.stored).copy()
            showing = [found for found in detections if found.start_frame <= frame.index < found.end_frame]
            for row, found in reversed(list(enumerate(showing))):
                _mark(picture, found, frame.index, _COLOURS[labels.index(found.label) % len(_COLOURS)], row)
            drawn = av.VideoFrame.from_ndarray(picture, format="rgb24")
            stamp = max(round(frame.seconds / _TIME_BASE), stamp + 1)
            drawn.pts, drawn.time_base = stamp, _TIME_BASE
            container.mux(stream.encode(drawn))
        container.mux(stream.encode())


def _mark(picture: Bytes, found: Detection, frame: int, colour: tuple[int, int, int], row: int) -> None:
    """One without a box frames the whole picture, and its caption takes its own `row`."""
    height, width = picture.shape[:2]
    line, size = max(min(width, height) // 160, 2), max(min(width, height) / 700, 0.42)
    x, y, w, h = map(round, found.box_at(frame) or Box(0, 0, width, height))
    cv2.rectangle(picture, (x, y), (x + w - 1, y + h - 1), colour, line)
    text = f"{found.label} {found.score:.2f}"
    (across, up), down = cv2.getTextSize(text, _FONT, size, line // 2)
    tall = up + down + 2 * line
    left, top = max(min(x, width - across - 2 * line), 0), max(y - tall, 0) if found.box else row * tall
    cv2.rectangle(picture, (left, top), (left + across + 2 * line, top + tall), colour, cv2.FILLED)
    cv2.putText(picture, text, (left + line, top + line + up), _FONT, size, (0, 0, 0), line // 2, cv2.LINE_AA)
