"""The PCA under its former name, until the indexer has moved to `pca`."""

from al_core.detector.pca import PCA as StepSpace

__all__ = ["StepSpace"]
