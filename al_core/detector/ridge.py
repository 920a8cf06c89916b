"""The whole picture's weights: Bayesian ridge regression on windows, 1 for an action and 0 otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from al_core.arrays import Floats, offsets, read_only
from al_core.detector import constants
from al_core.detector.training_rows import TrainingWindows
from al_core.detector.windows import Blocks, Scanned, describe

BASE = 0.05
"""The score of a window about which nothing is known."""


@dataclass(frozen=True)
class TrainingRows:
    """Those of one watched stretch of a clip."""

    rows: Floats
    """(windows, size): their descriptions."""
    targets: Floats
    noises: Floats

    @staticmethod
    def of(video: Scanned, windows: TrainingWindows, blocks: Blocks, steady: bool) -> "TrainingRows":
        """A clip's negatives count as one label, and so do the pieces of a steady action."""
        shown = np.arange(len(windows.spans)) < windows.actions
        targets = np.where(shown, 1.0, constants.NEAR_MISS * (windows.positive and not steady))
        counts = np.where(shown, windows.actions if steady else 1, (~shown).sum())
        return TrainingRows(describe(video.totals, windows.spans, blocks), targets, constants.NOISE * counts)


@dataclass(frozen=True)
class Ridge:
    weights: Floats
    """(size,) float32."""
    known: Floats
    """(rank, size): the weights' covariance is I - known.T @ known."""

    @staticmethod
    def given(weights: Floats) -> "Ridge":
        return Ridge(read_only(np.array(weights, np.float32)), np.zeros((0, len(weights))))

    @staticmethod
    def fit(stretches: Sequence[TrainingRows], size: int) -> "Ridge":
        if not stretches:
            return Ridge.given(np.zeros(size))
        certainty = np.concatenate([stretch.noises for stretch in stretches]) ** -0.5
        rows = np.concatenate([stretch.rows for stretch in stretches]) * certainty[:, None]
        evidence = ((np.concatenate([stretch.targets for stretch in stretches]) - BASE) * certainty) @ rows
        if len(rows) > size:  # a square matrix says the same, so the cost grows linearly from here
            rows = cholesky(rows.T @ rows + 1e-9 * np.eye(size), check_finite=False)
        factor = cholesky(rows @ rows.T + np.eye(len(rows)), lower=True, check_finite=False)
        known = solve_triangular(factor, rows, lower=True, check_finite=False)
        weights = evidence - (known @ evidence) @ known
        return Ridge(read_only(weights.astype(np.float32)), known)

    def times_covariance(self, rows: Floats) -> Floats:
        return np.asarray(rows - (rows @ self.known.T) @ self.known)

    def without_each(self, stretches: Sequence[TrainingRows]) -> Iterator[Floats]:
        """The weights that training would give without each of its stretches in turn."""
        if not stretches:
            return
        spreads = self.times_covariance(np.concatenate([stretch.rows for stretch in stretches]))
        starts = offsets([len(stretch.rows) for stretch in stretches])
        for stretch, spread in zip(stretches, np.split(spreads, starts[1:-1]), strict=True):
            misses = stretch.targets - BASE - stretch.rows @ self.weights
            change = np.linalg.solve(np.diag(stretch.noises) - spread @ stretch.rows.T, misses) @ spread
            yield read_only((self.weights - change).astype(np.float32))
