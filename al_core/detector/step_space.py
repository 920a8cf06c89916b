"""The coordinates in which the learned detector works, fitted to a pool without any labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np
from scipy.ndimage import gaussian_filter1d

from al_core.arrays import Floats, Named, by_name, from_names, offsets, read_only
from al_core.detector.windows import ENDING, MEAN, ONSET, PEAK, TREND, Blocks, Scanned
from al_core.examples import Features
from al_core.features.step_values import APPEARANCE, MOTION, MOTION_CHANNELS, OWN, Steps

_SAMPLE_STEPS = 8000
_CONTRAST_COLUMNS = 48
_TINY = 1e-6


@dataclass(frozen=True)
class View:
    """One way of reading a stream."""

    stream: str
    columns: int
    flatten: float
    """Directions that hold more than this share of the variance, mostly scenery, are toned down."""
    shares: dict[int, float]
    """Each shape's share of a description's squared length."""
    flicker: bool = False
    """Read how far each number strays from its recent mean. That shows what moves, whatever the scene."""

    @property
    def name(self) -> str:
        return self.stream + "-flicker" * self.flicker

    def read(self, steps: Steps) -> Floats:
        values = steps.streams[self.stream].astype(np.float32).reshape(len(steps), -1)
        if self.stream == MOTION:
            return values
        values = _unit(values)
        return _unit(np.abs(values - gaussian_filter1d(values, 4, axis=0))) if self.flicker else values


_EMBEDDING_SHARES = {MEAN: 0.4, TREND: 0.05, PEAK: 0.1, ONSET: 0.03, ENDING: 0.03}
VIEWS = (
    View(APPEARANCE, 192, 0.15, _EMBEDDING_SHARES),
    View(APPEARANCE, 64, 0.03, {MEAN: 0.08}, flicker=True),
    View(OWN, 192, 0.15, _EMBEDDING_SHARES),
    View(MOTION, 96, 0.03, {MEAN: 0.17, TREND: 0.04, PEAK: 0.05, ONSET: 0.08, ENDING: 0.08}),
)


@dataclass(frozen=True)
class Projection:
    view: View
    centre: Floats
    basis: Floats

    def __call__(self, steps: Steps) -> Floats:
        if self.view.stream not in steps.streams:  # a video with no embeddings of the user's is average
            return np.zeros((max(len(steps), 1), self.basis.shape[1]), np.float32)
        return (self.view.read(steps) - self.centre) @ self.basis


@dataclass(frozen=True, eq=False)
class StepSpace:
    projections: tuple[Projection, ...]
    blocks: Blocks
    _scanned: WeakKeyDictionary[Features, Scanned] = field(default_factory=WeakKeyDictionary)

    @staticmethod
    def fit(clips: Sequence[Features]) -> "StepSpace":
        """Principal components of each view, from an even sample of the clips."""
        projections, rows, column = [], [], 0
        for view in VIEWS:
            holders = [clip.steps for clip in clips if view.stream in clip.steps.streams]
            if not holders:
                continue
            stride = -(-sum(map(len, holders)) // _SAMPLE_STEPS)
            sample = [view.read(steps) for steps in holders[::stride]]
            projection = _principal(view, np.concatenate(sample))
            width = projection.basis.shape[1]
            narrow = min(width, _CONTRAST_COLUMNS)
            changes = np.concatenate([values[2:] - values[:-2] for values in sample]) @ projection.basis
            change = float((changes[:, :narrow] ** 2).sum()) / max(len(changes), 1)
            for shape, share in view.shares.items():
                size, faint = (width, 0.04) if shape == MEAN else (narrow, 0.2 * change + 1e-3)
                rows.append((shape, column, size, share, faint))
            projections.append(projection)
            column += width
        if not rows:
            raise ValueError("no video has been indexed for the learned detector; add the files again")
        shapes, columns, sizes, shares, faints = map(np.array, zip(*rows, strict=True))
        parts = shapes, columns, offsets(sizes), np.sqrt(shares / shares.sum()), faints
        return StepSpace(tuple(projections), Blocks(*map(read_only, parts)))

    def arrays(self) -> Named:
        arrays = by_name(self.blocks, "blocks.")
        for projection in self.projections:
            arrays[f"{projection.view.name}.centre"] = projection.centre
            arrays[f"{projection.view.name}.basis"] = projection.basis
        return arrays

    @staticmethod
    def of(arrays: Named) -> "StepSpace":
        projections = tuple(
            Projection(view, arrays[f"{view.name}.centre"], arrays[f"{view.name}.basis"])
            for view in VIEWS
            if f"{view.name}.basis" in arrays
        )
        return StepSpace(projections, from_names(Blocks, arrays, "blocks."))

    def scan(self, video: Features) -> Scanned:
        """A video that has no steps is read as one average step."""
        encoded = np.hstack([projection(video.steps) for projection in self.projections])
        totals = np.zeros((len(encoded) + 1, encoded.shape[1]), np.float32)
        totals[1:] = np.cumsum(encoded, axis=0, dtype=np.float64)
        return Scanned.of(read_only(totals), self.blocks)

    def appearance_weights(self, direction: Floats) -> Floats:
        """Weights on a window's description that score it by how far its appearance lies that way."""
        weights = np.zeros(self.blocks.starts[-1] + 1, np.float32)
        basis = self.projections[0].basis  # its columns are at right angles
        weights[: basis.shape[1]] = direction @ basis / (basis**2).sum(axis=0)
        weights /= np.linalg.norm(weights)
        return read_only(weights)

    def scan_once(self, video: Features) -> Scanned:
        """`scan`, remembered for as long as the video's features are in use."""
        scanned = self._scanned.get(video)
        if scanned is None:
            scanned = self._scanned[video] = self.scan(video)
        return scanned


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + _TINY))


def _principal(view: View, sample: Floats) -> Projection:
    centre = sample.mean(axis=0)
    sample = sample - centre
    scales = np.ones(sample.shape[1], np.float32)
    if view.stream == MOTION:  # every channel counts alike, but left against right for a quarter
        energies = np.add.reduceat((sample**2).mean(axis=0), offsets(list(MOTION_CHANNELS))[:-1])
        energies[-1] *= 4
        scales /= np.repeat(np.sqrt(energies + _TINY), MOTION_CHANNELS)
        sample *= scales
    variances, directions = np.linalg.eigh(sample.T @ sample / len(sample))
    variances, directions = variances[::-1].clip(0), directions[:, ::-1]
    damping = 1 + variances / (view.flatten * variances.sum() + _TINY)
    basis = directions / np.sqrt(damping * ((variances / damping).sum() + _TINY))
    return Projection(view, centre, (scales[:, None] * basis[:, : view.columns]).astype(np.float32))
