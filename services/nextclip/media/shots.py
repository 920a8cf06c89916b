"""Cuts a long video into clips, at shot changes where it has them."""

import itertools
import math

from scenedetect import AdaptiveDetector, FrameTimecode

from al_core.arrays import Bytes
from nextclip.media.decoding import Frame
from nextclip.media.scaling import Scaler

LONGEST_CLIP = 300
SHORTEST_CLIP = 45
"""A shot of fewer frames stays with its neighbour: it would be too short to judge."""

_THUMBNAIL = (48, 32)


class ClipCutter:
    """`push` every frame, then ask for the `clips`."""

    def __init__(self) -> None:
        self._scale: Scaler | None = None
        self._detector = AdaptiveDetector(min_scene_len=1)
        self._waiting: list[tuple[int, Bytes]] = []
        self._changes: list[int] = []
        self._frames = 0

    def push(self, frame: Frame) -> None:
        self._scale = self._scale or Scaler(frame.shown, _THUMBNAIL, "bgr24", rough=True)
        self._waiting.append((frame.index, self._scale(frame.stored)))
        self._frames += 1
        if self._frames > LONGEST_CLIP:  # a short video is one clip, and is spared the search
            for index, thumbnail in self._waiting:
                cuts = self._detector.process_frame(FrameTimecode(index, fps=30.0), thumbnail)
                self._changes += [cut.frame_num for cut in cuts]
            self._waiting.clear()

    def clips(self) -> list[tuple[int, int]]:
        return cut_at(self._changes, self._frames)


def cut_at(shot_changes: list[int], frames: int) -> list[tuple[int, int]]:
    """Half-open spans that cover the video. A shot that is too long is cut into equal parts."""
    shots = [0]
    for change in shot_changes:
        if min(change - shots[-1], frames - change) >= SHORTEST_CLIP:
            shots.append(change)
    starts = []
    for start, end in itertools.pairwise([*shots, frames]):
        parts = math.ceil((end - start) / LONGEST_CLIP)
        starts += [start + (end - start) * part // parts for part in range(parts)]
    return list(itertools.pairwise([*starts, frames]))
