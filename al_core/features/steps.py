"""The learned detector's view of a stretch of video: one vector per stream for every step of 8 ticks."""

import itertools
from collections.abc import Sequence

import cv2
import numpy as np

from al_core.arrays import Floats
from al_core.features.dense_motion import describe_motion
from al_core.features.embedder import Embedder, Pictures
from al_core.features.focus import SAMPLES_PER_STEP, Frame, crops, locate_motion
from al_core.features.region_appearance import describe_region_appearance
from al_core.features.regions import describe_regions
from al_core.features.step_values import APPEARANCE, MOTION, PLACES, Steps

_BLOCK = 24 * SAMPLES_PER_STEP
_ROUGH_STRIDE = 8  # steps for each picture that the model sees

Crop = tuple[slice, slice]


class StepExtractor:
    """Takes pictures at 15 a second, and holds only a few seconds of them at a time.

    A `rough` one is several times as fast. It leaves regions out, and shows the model few pictures.
    """

    def __init__(self, embedder: Embedder | None, rough: bool) -> None:
        self._embedder, self._rough = embedder, rough
        self._frames: list[Frame] = []
        self._blocks: list[Steps] = []
        self._glimpsed_steps: list[int] = []
        self._glimpses: list[Pictures] = []

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)
        # Waiting for half a block more means that the last block is never too short for context.
        if len(self._frames) > _BLOCK * 3 // 2:
            self._describe(_BLOCK)

    def finish(self, following: Frame | None = None) -> Steps:
        """The picture `following` the stretch, if there is one, completes the last step's flow."""
        count = len(self._frames)
        if following is not None:
            self._frames.append(following)
        self._describe(count)
        steps = Steps.joined(self._blocks)
        if not (self._embedder and self._rough):
            return steps
        vectors = self._embedder.embed(np.concatenate(self._glimpses))
        appearance = _interpolated(vectors, self._glimpsed_steps, len(steps)).astype(np.float16)
        return Steps(steps.extents, {**steps.streams, APPEARANCE: appearance})

    def _describe(self, count: int) -> None:
        frames = self._frames[: count + 1]
        extents, places = locate_motion(frames[:count])
        views = crops(extents, *frames[0].shape[:2])
        streams: dict[str, Floats] = {MOTION: describe_motion(frames, views, self._rough), PLACES: places}
        if not self._rough:
            streams |= describe_regions(frames[:count])
        if self._embedder and self._rough:
            shown = _spread(len(views))
            self._glimpsed_steps += [sum(map(len, self._blocks)) + step for step in shown]
            self._glimpses.append(_pictures(frames[:count], views, shown, self._embedder))
        elif self._embedder:
            pictures = _pictures(frames[:count], views, range(len(views)), self._embedder)
            streams[APPEARANCE] = self._embedder.embed(pictures)
            known = {**streams, "extents": extents}
            streams |= describe_region_appearance(
                frames[:count], known, self._embedder.embed_apart, self._embedder.side
            )
        del self._frames[:count]
        halved = {name: values.astype(np.float16) for name, values in streams.items()}
        self._blocks.append(Steps(extents, halved))


def _spread(steps: int) -> list[int]:
    count = max(round(steps / _ROUGH_STRIDE), 1)
    return [int((index + 0.5) * steps / count) for index in range(count)]


def _pictures(
    frames: Sequence[Frame], views: Sequence[Crop], steps: Sequence[int], embedder: Embedder
) -> Pictures:
    side, samples = embedder.side, embedder.samples
    places = [int((sample + 0.5) * SAMPLES_PER_STEP / samples) for sample in range(samples)]
    pictures = np.empty((len(steps) * samples, side, side, 3), np.uint8)
    for row, (step, place) in enumerate(itertools.product(steps, places)):
        picture = frames[min(step * SAMPLES_PER_STEP + place, len(frames) - 1)][views[step]]
        method = cv2.INTER_AREA if picture.shape[1] > 2 * side else cv2.INTER_LINEAR
        pictures[row] = cv2.resize(picture, (side, side), interpolation=method)
    return pictures


def _interpolated(vectors: Floats, at: Sequence[int], steps: int) -> Floats:
    places = np.interp(np.arange(steps), at, np.arange(len(at)))
    before, after, share = np.floor(places).astype(int), np.ceil(places).astype(int), places % 1
    return np.asarray(vectors[before] + share[:, None] * (vectors[after] - vectors[before]))
