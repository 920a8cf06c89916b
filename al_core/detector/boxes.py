"""Places a box. Cells of the picture vote for being inside it, with weights learned from labelled boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from al_core.arrays import Floats
from al_core.examples import Example, Features
from al_core.features.step_values import GRID, PLACES

_FOLLOWING = np.linspace(0, 1, 5)[:, None, None]
_SMALLEST = 0.03
_MOST_OTHERS, _OTHERS_SAY = 48, 0.3
_PENALTY = 3.0
_SHARPNESS = 0.2  # a cell whose vote is this share of the range lower has 1/e of the say

_MIDDLES = (np.arange(GRID) + 0.5) / GRID
_X, _Y = (axis.ravel() for axis in np.meshgrid(_MIDDLES, _MIDDLES))
_POSITION = np.stack([_X - 0.5, _Y - 0.5, 2 * (_X - 0.5) ** 2, 2 * (_Y - 0.5) ** 2, np.ones(GRID**2)], axis=1)


def _blur(across: float, down: float) -> Floats:
    """(cells, cells): a Gaussian mean, its spreads in cells."""
    near = np.exp(-0.5 * GRID**2 * (((_X[:, None] - _X) / across) ** 2 + ((_Y[:, None] - _Y) / down) ** 2))
    return np.asarray(near / near.sum(axis=1).max())


_SURROUNDS = [_blur(1, 1), _blur(0.5, 2), _blur(2, 0.5), _blur(2, 2)]


@dataclass(frozen=True)
class BoxRule:
    """Positions and sizes are shares of the picture."""

    weights: Floats
    following: Floats
    offset: Floats
    """Width and height = following * those of all that moves + offset."""

    @staticmethod
    def fit(examples: Sequence[Example]) -> "BoxRule | None":
        boxed = [
            (example.features, action, np.array(action.box) / _size(example.features))
            for example in examples
            for action in example.actions
            if action.box is not None and len(example.features.steps)
        ]
        if not boxed:
            return None
        shown = [_cells(video, action.start, action.end) for video, action, _ in boxed]
        # What moves when there is no action is what a box must not be drawn to.
        usual = int(np.median([action.end - action.start for _, action, _ in boxed]))
        others = list(islice(_without_action(examples, usual), _MOST_OTHERS))
        say = np.sqrt(_OTHERS_SAY * len(shown) / max(len(others), 1))
        cells = np.concatenate([*shown, *(say * _cells(*other) for other in others)])
        targets = np.concatenate(
            [*(_bump(corners) for _, _, corners in boxed), np.zeros(len(others) * GRID**2)]
        )
        weights = np.linalg.solve(cells.T @ cells + _PENALTY * np.eye(cells.shape[1]), targets @ cells)

        sizes = np.array([corners[2:] - corners[:2] for _, _, corners in boxed])
        rests = sizes - _FOLLOWING * [_moving(video, action.start, action.end) for video, action, _ in boxed]
        offsets = np.median(rests, axis=1)
        # With few boxes, their size is believed to follow the motion a little.
        best = (np.abs(rests - offsets[:, None]).sum(axis=1) + 0.1 * np.abs(_FOLLOWING[:, 0] - 0.25)).argmin(
            0
        )
        return BoxRule(weights, _FOLLOWING.ravel()[best], offsets[best, np.arange(2)])

    def __call__(self, video: Features, start: int, end: int) -> tuple[int, int, int, int]:
        half = np.maximum(self.following * _moving(video, start, end) + self.offset, _SMALLEST) / 2
        votes = _cells(video, start, end) @ self.weights
        say = np.exp((votes - votes.max()) / (_SHARPNESS * np.ptp(votes) + 1e-9))
        peak = votes.argmax()
        # Only the peak's own neighbourhood refines it, or two actors would get a box between them.
        say *= (np.abs(_X - _X[peak]) <= half[0] + 1 / GRID) & (np.abs(_Y - _Y[peak]) <= half[1] + 1 / GRID)
        centre = np.array([say @ _X, say @ _Y]) / say.sum()
        corners = np.concatenate([centre - half, centre + half]).clip(0, 1) * _size(video)
        left, top = np.floor(corners[:2]).astype(int).tolist()
        right, bottom = np.ceil(corners[2:]).astype(int).tolist()
        return left, top, right, bottom


def _without_action(examples: Sequence[Example], length: int) -> Iterator[tuple[Features, int, int]]:
    """Watched spans that no action touches, first from the videos that have one."""
    for example in sorted(examples, key=lambda example: not example.actions):
        for first, last in example.watched if len(example.features.steps) else ():
            for start in range(first, last - length // 2, length):
                end = min(start + length, last)
                if not any(action.start < end and start < action.end for action in example.actions):
                    yield example.features, start, end


def _size(video: Features) -> Floats:
    return np.array([video.width, video.height] * 2, np.float64)


def _moving(video: Features, start: int, end: int) -> Floats:
    corners = video.steps.between(start, end).extents.mean(axis=0)
    return np.asarray(corners[2:] - corners[:2])


def _bump(corners: Floats) -> Floats:
    """(cells,): 1 at the middle of a box, and about a third at its sides."""
    middle, spread = (corners[:2] + corners[2:]) / 2, np.maximum((corners[2:] - corners[:2]) / 3, 0.7 / GRID)
    return np.asarray(
        np.exp(-0.5 * (((_X - middle[0]) / spread[0]) ** 2 + ((_Y - middle[1]) / spread[1]) ** 2))
    )


def _cells(video: Features, start: int, end: int) -> Floats:
    """(cells, k): how things move in and around each cell during a span, and where the cell is."""
    places = video.steps.between(start, end).streams[PLACES].astype(np.float32)
    places = places.reshape(len(places), GRID**2, -1)
    moves = np.hstack([places.mean(axis=0), np.sqrt((places**2).mean(axis=0))])
    moves /= moves.max() + 1e-6
    return np.hstack([moves, *(2.5 * blur @ moves for blur in _SURROUNDS), _POSITION])
