"""Cuts a part of a long video into clips, at shot changes where it has them."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence

import cv2
import numpy as np

from al_core.arrays import Bytes
from nextclip.values.parts import equal_cuts

THUMBNAIL = (48, 32)
_LEAST_JUMP = 12  # grey levels, on average
_CONTEXT = 2  # pictures on each side
_SHORTEST = 0.15  # of the longest clip; a shorter shot is too short to judge, and stays with its neighbour


class ShotFinder:
    """`push` some of the frames, in order, then ask for the `changes`."""

    def __init__(self) -> None:
        self._frames: list[int] = []
        self._thumbnails: list[cv2.typing.MatLike] = []

    def push(self, frame: int, picture: Bytes) -> None:
        sampled = cv2.resize(picture, (2 * THUMBNAIL[0], 2 * THUMBNAIL[1]))
        self._thumbnails.append(cv2.resize(sampled, THUMBNAIL, interpolation=cv2.INTER_AREA))
        self._frames.append(frame)

    def changes(self, thumbnails: Callable[[Sequence[int]], Iterable[Bytes]]) -> list[int]:
        """The first frame of each new shot. The frames that were left out around it are looked at now."""
        gaps = [range(self._frames[place - 1], self._frames[place] + 1) for place in self._cuts()]
        wanted = sorted({frame for gap in gaps if len(gap) > 2 for frame in gap})
        seen = dict(zip(wanted, thumbnails(wanted), strict=True)) if wanted else {}

        def sharpest(gap: range) -> int:
            return gap[1 + int(np.argmax(_jumps([seen[frame] for frame in gap])))]

        return [sharpest(gap) if len(gap) > 2 else gap[-1] for gap in gaps]

    def _cuts(self) -> Iterator[int]:
        """PySceneDetect is asked only around the jumps that could be cuts. A fixed camera has none."""
        jumps = np.flatnonzero(np.array(_jumps(self._thumbnails)) > _LEAST_JUMP) + 1
        if not len(jumps):
            return
        from scenedetect import AdaptiveDetector, FrameTimecode  # slow to import

        around = np.unique(jumps[:, None] + np.arange(-_CONTEXT - 1, _CONTEXT + 1))
        places = around[(around >= 0) & (around < len(self._thumbnails))].tolist()
        detector, possible = AdaptiveDetector(min_scene_len=1, window_width=_CONTEXT), set(jumps.tolist())
        for number, place in enumerate(places):
            cuts = detector.process_frame(FrameTimecode(number, fps=30.0), self._thumbnails[place])
            yield from (places[cut.frame_num] for cut in cuts if places[cut.frame_num] in possible)


def _jumps(pictures: Sequence[cv2.typing.MatLike]) -> list[float]:
    return [cv2.norm(*pair, cv2.NORM_L1) / pair[0].size for pair in itertools.pairwise(pictures)]


def cut_at(shot_changes: list[int], start: int, end: int, longest: int) -> list[tuple[int, int]]:
    """Half-open spans that cover these frames. A shot that is too long is cut into equal pieces."""
    shots = [start]
    for change in shot_changes:
        if min(change - shots[-1], end - change) >= _SHORTEST * longest:
            shots.append(change)
    starts = [cut for shot in itertools.pairwise([*shots, end]) for cut in equal_cuts(*shot, longest)]
    return list(itertools.pairwise([*starts, end]))
