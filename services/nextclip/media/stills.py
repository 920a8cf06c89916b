"""A picture of one event."""

from pathlib import Path

import cv2
import numpy as np

from nextclip.media.frame_reader import FrameReader, PictureCache
from nextclip.values.events import Event
from nextclip.values.timeline import Timeline

_COUNT = 3
_SIDE = 200  # pixels, the longer
_OUTLINE = (0, 196, 255)


def stills(source: Path, timeline: Timeline, event: Event) -> bytes:
    """A JPEG of its beginning, middle and end, side by side, with its box outlined."""
    scale = _SIDE / max(timeline.width, timeline.height)
    size = max(round(timeline.width * scale), 2), max(round(timeline.height * scale), 2)
    pictures, length = (
        FrameReader(source, timeline.frames, size, PictureCache(0)),
        event.end_frame - event.start_frame,
    )
    shown = []
    for part in range(_COUNT):
        picture = pictures[event.start_frame + (2 * part + 1) * length // (2 * _COUNT)][..., ::-1].copy()
        if event.box:
            x, y, w, h = (round(side * scale) for side in event.box)
            cv2.rectangle(picture, (x, y), (x + w - 1, y + h - 1), _OUTLINE, 1)
        shown.append(picture)
    return cv2.imencode(".jpg", np.hstack(shown), [cv2.IMWRITE_JPEG_QUALITY, 82])[1].tobytes()
