"""A learned detector as named arrays, which `numpy.savez` can keep without pickle."""

from collections.abc import Mapping
from dataclasses import asdict, astuple, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from al_core.arrays import read_only
from al_core.detector.boxes import BoxRule
from al_core.detector.calibration import Calibration
from al_core.detector.learned import LearnedDetector
from al_core.detector.step_space import StepSpace
from al_core.detector.vote_weights import VoteWeights
from al_core.detector.windows import Lengths


def to_arrays(detector: LearnedDetector) -> dict[str, NDArray[Any]]:
    """All that `detect` needs, and nothing of the labelled videos."""
    arrays = {
        "weights": detector.model.weights,
        "lengths": np.array(detector.model.lengths),
        "calibration": np.array(astuple(detector.calibration)),
        **detector.space.arrays(),
    }
    if detector.boxes:
        arrays |= {f"boxes.{name}": values for name, values in asdict(detector.boxes).items()}
    return arrays


def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> LearnedDetector:
    """Raises KeyError or ValueError if they do not fit together; the kernels check no index."""
    space = StepSpace.of(arrays)
    projections = space.projections
    weights = read_only(np.array(arrays["weights"], np.float32))
    if not projections or any(projection.basis.ndim != 2 for projection in projections):
        raise ValueError("the detector has no streams")
    space.blocks.check(sum(projection.basis.shape[1] for projection in projections), weights.shape)
    model = VoteWeights(weights, Lengths(*arrays["lengths"].tolist()), np.zeros((0, len(weights))))
    return LearnedDetector(
        space,
        model,
        Calibration(*arrays["calibration"].tolist()),
        BoxRule(*(arrays[f"boxes.{part.name}"] for part in fields(BoxRule)))
        if "boxes.weights" in arrays
        else None,
        np.empty(0),
        np.empty(0, np.bool_),
    )
