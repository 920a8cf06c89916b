"""The frames that a player would show every second tick, less the stretches in which nothing changes."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

import av
import cv2
import numpy as np

from al_core.arrays import Bytes, Ints
from al_core.features.changes import Reference, change_size
from al_core.features.focus import SAMPLES_PER_STEP
from al_core.features.step_values import STEP_TICKS
from nextclip.media.decoding import Frame
from nextclip.media.scaling import Scaler
from nextclip.values.parts import Span
from nextclip.values.timeline import Timeline

_SAMPLE_TICKS = STEP_TICKS // SAMPLES_PER_STEP
_WITH_LUMA = {"yuv420p", "yuvj420p", "yuv422p", "yuvj422p", "yuv444p", "yuvj444p", "nv12"}
_STEPS_AFTER = 2  # kept after a change, so that the last that is kept shows the stillness that follows


def sampled_frames(timeline: Timeline, span: Span) -> Ints:
    """The frame of each of the span's samples, and of the one after them if the video goes on."""
    end = min(span.end_step * STEP_TICKS + 1, int(timeline.ticks[-1]))
    ticks = np.arange(span.first_step * STEP_TICKS, end, _SAMPLE_TICKS)
    return np.searchsorted(timeline.ticks[:-1], ticks, side="right") - 1


def in_steps(frames: Iterable[Frame], sampled: Ints) -> Iterator[list[Frame]]:
    """Each step's samples. `frames` holds each of the `sampled` ones once."""
    counts = np.unique(sampled, return_counts=True)[1].tolist()
    samples = itertools.chain.from_iterable(map(itertools.repeat, frames, counts))
    while step := list(itertools.islice(samples, SAMPLES_PER_STEP)):
        yield step


def _brightness(first: Frame) -> Callable[[av.VideoFrame], Bytes]:
    """Most video holds it as a plane of its own, which shrinks four times as fast as a frame converts."""
    if first.stored.format.name not in _WITH_LUMA:
        return Scaler(first.shown, change_size(first.shown.width, first.shown.height), "gray")
    size = change_size(first.stored.width, first.stored.height)

    def shrunk(stored: av.VideoFrame) -> Bytes:
        plane = stored.planes[0]
        luma: Any = np.frombuffer(cast(bytes, plane), np.uint8).reshape(-1, plane.line_size)
        luma = luma[: plane.height, : plane.width]
        while luma.shape[1] >= 4 * size[0]:  # halving has the fastest kernel
            luma = cv2.resize(luma, (luma.shape[1] // 2, luma.shape[0] // 2))
        return np.asarray(cv2.resize(luma, size))

    return shrunk


def worth_describing(steps: Iterable[list[Frame]]) -> Iterator[tuple[list[Frame], bool]]:
    """Each step, and whether it is the first or lies at or beside a change."""
    held: list[Frame] = []
    last_change = -_STEPS_AFTER
    for number, step in enumerate(steps):
        if not held:
            grey = _brightness(step[0])
            reference = Reference(grey(step[0].stored))
        latest = grey(step[-1].stored)
        earlier = (grey(frame.stored) for frame in step[:-1])
        changed = any(map(reference.differs_from, itertools.chain([latest], earlier)))
        if held:
            yield held, changed or number - 1 <= last_change + _STEPS_AFTER
        if changed:
            reference, last_change = Reference(latest), number
        held = step
    yield held, number <= last_change + _STEPS_AFTER
