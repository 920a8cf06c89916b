"""The coordinates in which the learned detector works: principal components of a pool, with no labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np
from scipy.ndimage import gaussian_filter1d

from al_core.arrays import Floats, Named, by_name, from_names, offsets, read_only
from al_core.detector.principal import damped_basis, sample_steps, unit
from al_core.detector.region_rows import RegionPCA, RegionRows
from al_core.detector.windows import ENDING, MEAN, ONSET, PEAK, TREND, Blocks, Scanned
from al_core.examples import Features
from al_core.features.step_values import APPEARANCE, MOTION, MOTION_CHANNELS, OWN, Steps

_LIKENESS = (0.25, 0.5)  # the mean cosine between pictures of varied scenes, and of a single one
_CONTRAST_COLUMNS = 48
_TINY = 1e-6


@dataclass(frozen=True)
class View:
    """One way of reading a stream. Each pair is for a pool of varied scenes, then of a single one."""

    stream: str
    columns: int
    flatten: tuple[float, float]
    """Directions that hold more than this share of the variance, mostly scenery, are toned down."""
    shares: dict[int, tuple[float, float]]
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
        values = unit(values)
        return unit(np.abs(values - gaussian_filter1d(values, 4, axis=0))) if self.flicker else values


def _fixed(shares: dict[int, float]) -> dict[int, tuple[float, float]]:
    return {shape: (share, share) for shape, share in shares.items()}


# Where every clip shows the same scene, how a window looks says little, and how its middle differs says much.
_EMBEDDING = {MEAN: 0.4, TREND: 0.05, PEAK: 0.1, ONSET: 0.03, ENDING: 0.03}
VIEWS = (
    View(APPEARANCE, 192, (0.15, 0.012), _fixed(_EMBEDDING) | {MEAN: (0.4, 0.2), PEAK: (0.1, 0.45)}),
    View(APPEARANCE, 64, (0.03, 0.03), {MEAN: (0.08, 0.15)}, flicker=True),
    View(OWN, 192, (0.15, 0.15), _fixed(_EMBEDDING)),
    View(MOTION, 96, (0.03, 0.03), _fixed({MEAN: 0.17, TREND: 0.04, PEAK: 0.05, ONSET: 0.08, ENDING: 0.08})),
)


@dataclass(frozen=True)
class Components:
    view: View
    centre: Floats
    basis: Floats

    def __call__(self, steps: Steps) -> Floats:
        if self.view.stream not in steps.streams:  # a video with no embeddings of the user's is average
            return np.zeros((max(len(steps), 1), self.basis.shape[1]), np.float32)
        return (self.view.read(steps) - self.centre) @ self.basis


@dataclass(frozen=True, eq=False)
class PCA:
    components: tuple[Components, ...]
    blocks: Blocks
    regions: RegionPCA | None
    """None if no video has the region streams."""
    _scanned: WeakKeyDictionary[Features, Scanned] = field(default_factory=WeakKeyDictionary)
    _rows: WeakKeyDictionary[Features, dict[str, RegionRows]] = field(default_factory=WeakKeyDictionary)

    @staticmethod
    def fit(clips: Sequence[Features]) -> "PCA":
        """From an even sample of the clips."""
        parts, rows, column, one_scene = [], [], 0, 0.0
        for view in VIEWS:
            sample = [view.read(steps) for steps in sample_steps(clips, view.stream)]
            if not sample:
                continue
            values = np.concatenate(sample)
            if view.name == APPEARANCE:
                one_scene = float(np.interp((values.mean(axis=0) ** 2).sum(), _LIKENESS, (0, 1)))
            part = _principal(view, values, one_scene)
            width = part.basis.shape[1]
            changes = np.concatenate([clip[2:] - clip[:-2] for clip in sample]) @ part.basis
            for shape, (varied, single) in view.shares.items():
                size = width if shape == MEAN else min(width, _CONTRAST_COLUMNS)
                subtle = one_scene * (single > varied)  # read more of it, and believe fainter contrasts
                size += round(subtle * (width - size))
                change = float((changes[:, :size] ** 2).sum()) / max(len(changes), 1)
                faint = 0.04 if shape == MEAN else 0.2 * (1 - 0.92 * subtle) * change + 1e-3
                rows.append((shape, column, size, varied + one_scene * (single - varied), faint))
            parts.append(part)
            column += width
        if not rows:
            raise ValueError("no video has been indexed for the learned detector; add the files again")
        shapes, columns, sizes, shares, faints = map(np.array, zip(*rows, strict=True))
        blocks = shapes, columns, offsets(sizes), np.sqrt(shares / shares.sum()), faints
        return PCA(tuple(parts), Blocks(*map(read_only, blocks)), RegionPCA.fit(clips))

    def arrays(self) -> Named:
        arrays = by_name(self.blocks, "blocks.") | (by_name(self.regions, "regions.") if self.regions else {})
        for part in self.components:
            arrays[f"{part.view.name}.centre"] = part.centre
            arrays[f"{part.view.name}.basis"] = part.basis
        return arrays

    @staticmethod
    def of(arrays: Named) -> "PCA":
        components = tuple(
            Components(view, arrays[f"{view.name}.centre"], arrays[f"{view.name}.basis"])
            for view in VIEWS
            if f"{view.name}.basis" in arrays
        )
        regions = from_names(RegionPCA, arrays, "regions.") if "regions.crowding" in arrays else None
        return PCA(components, from_names(Blocks, arrays, "blocks."), regions)

    def scan(self, video: Features) -> Scanned:
        """A video that has no steps is read as one average step."""
        encoded = np.hstack([part(video.steps) for part in self.components])
        totals = np.zeros((len(encoded) + 1, encoded.shape[1]), np.float32)
        totals[1:] = np.cumsum(encoded, axis=0, dtype=np.float64)
        return Scanned.of(read_only(totals), self.blocks)

    def appearance_weights(self, direction: Floats) -> Floats:
        """Weights on a window's description that score it by how far its appearance lies that way."""
        weights = np.zeros(self.blocks.starts[-1] + 1, np.float32)
        basis = self.components[0].basis  # its columns are at right angles
        weights[: basis.shape[1]] = direction @ basis / (basis**2).sum(axis=0)
        weights /= np.linalg.norm(weights)
        return read_only(weights)

    def scan_once(self, video: Features) -> Scanned:
        """`scan`, remembered for as long as the video's features are in use."""
        scanned = self._scanned.get(video)
        if scanned is None:
            scanned = self._scanned[video] = self.scan(video)
        return scanned

    def region_rows(self, video: Features, level: str) -> RegionRows:
        """Remembered in the same way."""
        assert self.regions is not None
        known = self._rows.setdefault(video, {})
        if level not in known:
            known[level] = self.regions.rows(video.steps, level)
        return known[level]


def _principal(view: View, sample: Floats, one_scene: float) -> Components:
    centre = sample.mean(axis=0)
    sample = sample - centre
    scales = np.ones(sample.shape[1], np.float32)
    if view.stream == MOTION:  # every channel counts alike, but left against right for a quarter
        energies = np.add.reduceat((sample**2).mean(axis=0), offsets(list(MOTION_CHANNELS))[:-1])
        energies[-1] *= 4
        scales /= np.repeat(np.sqrt(energies + _TINY), MOTION_CHANNELS)
    flatten = view.flatten[0] ** (1 - one_scene) * view.flatten[1] ** one_scene
    return Components(view, centre, scales[:, None] * damped_basis(sample * scales, view.columns, flatten))
