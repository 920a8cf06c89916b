"""A learned detector as named arrays, which `numpy.savez` can keep without pickle.

Arrays that the first release did not write are optional, and without them it finds what it found then.
"""

from dataclasses import asdict, astuple, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from al_core.arrays import Floats, Named, read_only
from al_core.detector.boxes import BoxRule
from al_core.detector.calibration import Calibration
from al_core.detector.ends import Ends
from al_core.detector.leader import Voter, zone_box
from al_core.detector.learned import LearnedDetector
from al_core.detector.pca import PCA
from al_core.detector.region_rows import LEVELS
from al_core.detector.region_voter import RegionVoter
from al_core.detector.ridge import Ridge
from al_core.detector.window_voter import WindowVoter
from al_core.detector.windows import Lengths


def to_arrays(detector: LearnedDetector) -> dict[str, NDArray[Any]]:
    """All that `detect` needs, and nothing of the labelled videos."""
    arrays = {**detector.space.arrays(), "ends": np.array(detector.ends()), "zone": detector.zone}
    voter = detector.voter
    if isinstance(voter, WindowVoter):
        arrays |= {
            "weights": voter.ridge.weights,
            "lengths": np.array(voter.lengths),
            "calibration": np.array(astuple(voter.calibration)),
            "steady": np.array(voter.steady),
        }
    if regions := voter if isinstance(voter, RegionVoter) else detector.placer():
        arrays |= {
            f"{regions.level}.weights": regions.weights,
            f"{regions.level}.memory": np.array(regions.memory),
            f"{regions.level}.calibration": np.array(astuple(regions.calibration)),
            f"{regions.level}.scale": regions.scale,
        }
    if boxes := detector.boxes():
        arrays |= {f"boxes.{name}": values for name, values in asdict(boxes).items()}
    return arrays


def from_arrays(arrays: Named) -> LearnedDetector:
    """Raises KeyError or ValueError if they do not fit together; the kernels check no index."""
    space = PCA.of(arrays)
    if not space.components or any(part.basis.ndim != 2 for part in space.components):
        raise ValueError("the detector has no streams")
    zone = zone_box(tuple(arrays["zone"].reshape(4).tolist()) if "zone" in arrays else None)
    regions = _region_voter(arrays, space, zone)
    voter: Voter = regions if regions and "weights" not in arrays else _window_voter(arrays, space)
    ends = Ends(*arrays["ends"].tolist()) if "ends" in arrays else Ends()
    boxes = None
    if "boxes.weights" in arrays:
        boxes = BoxRule(*(arrays[f"boxes.{part.name}"] for part in fields(BoxRule)))
    return LearnedDetector(space, voter, zone, lambda: ends, lambda: boxes, lambda: regions)


def _window_voter(arrays: Named, space: PCA) -> WindowVoter:
    ridge = Ridge.given(arrays["weights"])
    space.blocks.check(sum(part.basis.shape[1] for part in space.components), ridge.weights.shape)
    lengths, calibration = Lengths(*arrays["lengths"].tolist()), Calibration(*arrays["calibration"].tolist())
    return WindowVoter(ridge, lengths, calibration, bool(arrays.get("steady", False)))


def _region_voter(arrays: Named, space: PCA, zone: Floats) -> RegionVoter | None:
    for level in LEVELS:
        if f"{level}.weights" in arrays:
            weights = read_only(np.array(arrays[f"{level}.weights"], np.float32))
            if space.regions is None or weights.shape != (space.regions.columns(level) + 1,):
                raise ValueError("the detector's parts do not fit together")
            memory, scale = float(arrays[f"{level}.memory"]), arrays[f"{level}.scale"].reshape(2)
            calibration = Calibration(*arrays[f"{level}.calibration"].tolist())
            return RegionVoter(level, weights, memory, zone, calibration, scale, np.zeros((0, 0)))
    return None
