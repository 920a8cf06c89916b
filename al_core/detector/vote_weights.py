"""Learns the votes' weights: Bayesian ridge regression on windows, 1 for an action and 0 otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from al_core.arrays import Floats, offsets, read_only
from al_core.detector.step_space import StepSpace
from al_core.detector.teaching import taught_by, usual_length
from al_core.detector.windows import Lengths, Scanned, describe
from al_core.examples import Example

NOISE = 0.2
"""The variance of one label about the detector's true score."""
BASE = 0.05
"""The score of a window about which nothing is known."""

_NEAR_MISS = 0.25  # the target beside an action; at 0, the scene in which it happens would count for nothing


@dataclass(frozen=True)
class Lesson:
    """What one watched stretch of a clip teaches."""

    video: Scanned
    span: tuple[float, float]
    """In steps."""
    positive: bool
    rows: Floats
    """(windows, size): their descriptions."""
    targets: Floats
    noises: Floats


@dataclass(frozen=True)
class VoteWeights:
    weights: Floats
    """(size,) float32."""
    lengths: Lengths
    known: Floats
    """(rank, size): the weights' covariance is I - known.T @ known."""

    def doubt(self, rows: Floats) -> Floats:
        """Each row times the covariance."""
        return np.asarray(rows - (rows @ self.known.T) @ self.known)

    def without_each(self, lessons: Sequence[Lesson]) -> Iterator[Floats]:
        """The weights that training would give without each of its lessons in turn."""
        if not lessons:
            return
        spreads = self.doubt(np.concatenate([lesson.rows for lesson in lessons]))
        starts = offsets([len(lesson.rows) for lesson in lessons])
        for lesson, spread in zip(lessons, np.split(spreads, starts[1:-1]), strict=True):
            misses = lesson.targets - BASE - lesson.rows @ self.weights
            change = np.linalg.solve(np.diag(lesson.noises) - spread @ lesson.rows.T, misses) @ spread
            yield read_only((self.weights - change).astype(np.float32))


def learn(space: StepSpace, examples: Sequence[Example]) -> tuple[VoteWeights, list[Lesson]]:
    lengths = usual_length(examples)
    lessons = [lesson for example in examples for lesson in _lessons(space, example, lengths)]
    size = int(space.blocks.starts[-1]) + 1
    if not lessons:
        return VoteWeights(read_only(np.zeros(size, np.float32)), lengths, np.zeros((0, size))), []
    certainty = np.concatenate([lesson.noises for lesson in lessons]) ** -0.5
    rows = np.concatenate([lesson.rows for lesson in lessons]) * certainty[:, None]
    evidence = ((np.concatenate([lesson.targets for lesson in lessons]) - BASE) * certainty) @ rows
    if len(rows) > size:  # a square matrix says the same, so the cost grows linearly from here
        rows = cholesky(rows.T @ rows + 1e-9 * np.eye(size), check_finite=False)
    factor = cholesky(rows @ rows.T + np.eye(len(rows)), lower=True, check_finite=False)
    known = solve_triangular(factor, rows, lower=True, check_finite=False)
    weights = evidence - (known @ evidence) @ known
    return VoteWeights(read_only(weights.astype(np.float32)), lengths, known), lessons


def _lessons(space: StepSpace, example: Example, lengths: Lengths) -> Iterator[Lesson]:
    video = space.scan_once(example.features)
    for taught in taught_by(example, lengths):
        shown = np.arange(len(taught.spans)) < taught.actions
        targets = np.where(shown, 1.0, _NEAR_MISS * taught.positive)
        noises = np.where(shown, NOISE, NOISE * (~shown).sum())  # a clip's negatives are one label
        rows = describe(video.totals, taught.spans, space.blocks)
        yield Lesson(video, taught.stretch, taught.positive, rows, targets, noises)
