"""Feeds the learned streams the pictures that a player would show every second tick."""

import math
from collections.abc import Callable

from al_core.features.focus import SAMPLES_PER_STEP
from al_core.features.step_values import STEP_TICKS, Steps
from al_core.features.steps import Embedder, StepExtractor
from nextclip.media.decoding import Frame
from nextclip.media.scaling import Scaler

_SAMPLE_TICKS = STEP_TICKS // SAMPLES_PER_STEP
_MOST_PIXELS = 480 * 320  # enough for a crop of half the height to keep its detail


class StepSampler:
    """Hands `keep` the steps a block at a time."""

    def __init__(self, embedder: Embedder | None, keep: Callable[[Steps], object]) -> None:
        self.extractor = StepExtractor(embedder, keep)
        self._showing: tuple[Frame, Scaler] | None = None
        self._next_tick = 0

    def push(self, frame: Frame, tick: int) -> None:
        if self._showing is None:
            shown = frame.shown
            scale = min(math.sqrt(_MOST_PIXELS / (shown.width * shown.height)), 1)
            size = max(round(shown.width * scale), 2), max(round(shown.height * scale), 2)
            self._showing = frame, Scaler(shown, size, "rgb24")
        self._sample_until(tick)
        self._showing = frame, self._showing[1]

    def finish(self, length: int) -> None:
        self._sample_until(length)
        self.extractor.finish()

    def _sample_until(self, tick: int) -> None:
        if self._showing is not None and self._next_tick < tick:
            frame, scale = self._showing
            picture = scale(frame.stored)
            while self._next_tick < tick:
                self.extractor.add(picture)
                self._next_tick += _SAMPLE_TICKS
