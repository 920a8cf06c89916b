"""Places an action's ends finer than a step, where its labels begin and end with a visible change."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from al_core.arrays import Floats
from al_core.boxes import areas, shared_areas
from al_core.examples import Example, Features
from al_core.features.region_values import REGION_BOXES, REGION_CHANGE, SLOTS
from al_core.features.step_values import STEP_TICKS

_PICTURE_TICKS = 2
_PICTURES = STEP_TICKS // _PICTURE_TICKS
_REACH = 6  # pictures either way
_PULL = 5  # an edge this many pictures away counts 0.6 as much
_SHARP = 1.5  # ticks by which labelled ends may miss the edges, at the upper quartile
_MOST_ENDS = 60
_WHOLE = np.array([0.0, 0, 1, 1])


class Ends(NamedTuple):
    """For each end: ticks from the edge to the labelled end, or NaN if the labels follow no edge."""

    start: float = np.nan
    end: float = np.nan

    @staticmethod
    def fit(examples: Sequence[Example]) -> "Ends":
        misses: tuple[list[float], list[float]] = [], []
        for example in examples:
            video = example.features
            for action in example.actions if len(misses[0]) < _MOST_ENDS else ():
                box = np.array(action.box) / ([video.width, video.height] * 2) if action.box else _WHOLE
                for side, tick in enumerate((action.start, action.end)):
                    if 0 < tick < video.length and REGION_CHANGE in video.steps.streams:
                        edge = _edge(video, round(tick / STEP_TICKS) * STEP_TICKS, box, side)
                        misses[side].append(np.inf if edge is None else tick - edge)
        return Ends(*map(_agreed, misses))

    def __call__(self, video: Features, start: int, end: int, boxes: Floats | None) -> tuple[int, int]:
        """`boxes` (2, 4) says where the actor is at each end, as shares of the picture."""
        placed = [start, end]
        for side, offset in enumerate(self):
            if not np.isnan(offset) and REGION_CHANGE in video.steps.streams:
                edge = _edge(video, placed[side], _WHOLE if boxes is None else boxes[side], side)
                if edge is not None:
                    placed[side] = min(max(round(edge + offset), 0), video.length)
        return (placed[0], placed[1]) if placed[0] < placed[1] else (start, end)


def _agreed(misses: list[float]) -> float:
    if len(misses) < 2 or np.isinf(usual := np.median(misses)):
        return np.nan
    close = np.abs(np.array(misses) - usual) <= _SHARP
    return float(usual) if close.mean() >= 0.7 else np.nan


def _edge(video: Features, tick: int, box: Floats, side: int) -> int | None:
    """The tick near this one at which change in the box most clearly sets in (side 0) or dies away (1)."""
    near = tick // _PICTURE_TICKS
    first = max((near - _REACH - 2) // _PICTURES, 0)
    rows = slice(first, (near + _REACH + 2) // _PICTURES + 1)
    boxes = video.steps.streams[REGION_BOXES][rows].astype(np.float32).reshape(-1, SLOTS, 4)
    changes = video.steps.streams[REGION_CHANGE][rows].astype(np.float32).reshape(-1, SLOTS, _PICTURES)
    inside = shared_areas(boxes, box) > 0.6 * np.minimum(areas(boxes), areas(box))
    change = np.sqrt((changes * inside[..., None]).max(axis=1)).ravel()
    pictures = first * _PICTURES + np.arange(len(change))
    if side:
        change, pictures = change[::-1], pictures[::-1]
    rises = change[2:] - np.maximum(change[1:-1], change[:-2])
    distances = pictures[2:] - near
    rises = rises * np.exp(-0.5 * (distances / _PULL) ** 2) * (np.abs(distances) <= _REACH)
    if not len(rises) or rises.max() < 0.25 * change.max() + 0.1:
        return None
    return int(pictures[2 + rises.argmax()]) * _PICTURE_TICKS
