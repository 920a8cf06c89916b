"""The learned detector's view of a video: one vector per stream for every step of 8 ticks."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from al_core.features.dense_motion import describe_motion
from al_core.features.focus import SAMPLES_PER_STEP, Frame, crops, locate_motion
from al_core.features.step_values import APPEARANCE, MOTION, PLACES, Steps

_BLOCK = 24 * SAMPLES_PER_STEP


@dataclass(frozen=True)
class Embedder:
    """A pretrained model that takes pictures (count, side, side, 3) to vectors (count, width)."""

    embed: Callable[[NDArray[np.uint8]], NDArray[np.float32]]
    side: int


class StepExtractor:
    """Takes a video's frames at 15 a second, and holds only a few seconds of them at a time."""

    def __init__(self, embedder: Embedder | None, keep: Callable[[Steps], object]) -> None:
        self._embedder, self._keep = embedder, keep
        self._frames: list[Frame] = []
        self._waiting: Callable[[], Steps] | None = None
        self.spare_core: Executor | None = None
        """If set, a block is embedded there while the next one is read."""

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)
        # Waiting for half a block more means that the last block is never too short for context.
        if len(self._frames) > _BLOCK * 3 // 2:
            self._describe(_BLOCK)

    def finish(self) -> None:
        self._describe(len(self._frames))
        self._hand_over()

    def _hand_over(self) -> None:
        if self._waiting:
            self._keep(self._waiting())

    def _describe(self, count: int) -> None:
        frames = self._frames
        extents, places = locate_motion(frames[:count])
        views = crops(extents, *frames[0].shape[:2])
        appearance = self._appearance(frames[:count], views)
        streams = {MOTION: describe_motion(frames, views), PLACES: places}
        del frames[:count]
        self._hand_over()
        self._waiting = lambda: Steps(
            extents, {name: values.astype(np.float16) for name, values in (streams | appearance()).items()}
        )

    def _appearance(
        self, frames: Sequence[Frame], views: Sequence[tuple[slice, slice]]
    ) -> Callable[[], dict[str, NDArray[np.float32]]]:
        if self._embedder is None:
            return dict
        embed, side = self._embedder.embed, self._embedder.side
        pictures = np.empty((len(views), side, side, 3), np.uint8)
        for step, view in enumerate(views):
            picture = frames[min(step * SAMPLES_PER_STEP + SAMPLES_PER_STEP // 2, len(frames) - 1)][view]
            method = cv2.INTER_AREA if picture.shape[1] > 2 * side else cv2.INTER_LINEAR
            pictures[step] = cv2.resize(picture, (side, side), interpolation=method)

        def stream() -> dict[str, NDArray[np.float32]]:
            return {APPEARANCE: embed(pictures)}

        return self.spare_core.submit(stream).result if self.spare_core else stream
