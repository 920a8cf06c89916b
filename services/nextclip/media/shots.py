"""Cuts a part of a long video into clips, at shot changes where it has them."""

import itertools
from collections.abc import Callable, Iterable, Sequence

import cv2
import numpy as np

from al_core.arrays import Bytes
from nextclip.values.parts import equal_cuts

THUMBNAIL = (48, 32)
_SHORTEST = 0.15  # of the longest clip; a shorter shot is too short to judge, and stays with its neighbour


class ShotFinder:
    """`push` some of the frames, in order, then ask for the `changes`."""

    def __init__(self) -> None:
        from scenedetect import AdaptiveDetector  # slow to import, and short videos need none

        self._detector = AdaptiveDetector(min_scene_len=1)
        self._frames: list[int] = []
        self._gaps: list[range] = []

    def push(self, frame: int, picture: Bytes) -> None:
        from scenedetect import FrameTimecode

        sampled = cv2.resize(picture, (2 * THUMBNAIL[0], 2 * THUMBNAIL[1]))
        thumbnail = cv2.resize(sampled, THUMBNAIL, interpolation=cv2.INTER_AREA)
        place = FrameTimecode(len(self._frames), fps=30.0)
        self._frames.append(frame)
        for cut in self._detector.process_frame(place, thumbnail):
            self._gaps.append(range(self._frames[cut.frame_num - 1], self._frames[cut.frame_num] + 1))

    def changes(self, thumbnails: Callable[[Sequence[int]], Iterable[Bytes]]) -> list[int]:
        """The first frame of each new shot. The frames that were left out around it are looked at now."""
        wanted = sorted({frame for gap in self._gaps if len(gap) > 2 for frame in gap})
        seen = dict(zip(wanted, thumbnails(wanted), strict=True)) if wanted else {}

        def sharpest(gap: range) -> int:
            jumps = [cv2.absdiff(seen[frame], seen[frame - 1]).sum() for frame in gap[1:]]
            return gap[1 + int(np.argmax(jumps))]

        return [sharpest(gap) if len(gap) > 2 else gap[-1] for gap in self._gaps]


def cut_at(shot_changes: list[int], start: int, end: int, longest: int) -> list[tuple[int, int]]:
    """Half-open spans that cover these frames. A shot that is too long is cut into equal pieces."""
    shots = [start]
    for change in shot_changes:
        if min(change - shots[-1], end - change) >= _SHORTEST * longest:
            shots.append(change)
    starts = [cut for shot in itertools.pairwise([*shots, end]) for cut in equal_cuts(*shot, longest)]
    return list(itertools.pairwise([*starts, end]))
