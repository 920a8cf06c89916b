"""A varied sample, for a label that has no positive yet."""

import numpy as np

from al_core.arrays import Floats
from al_core.detector.hough_tables import numbered_together
from al_core.features.vocabulary import VOCABULARY_SIZE
from al_core.selection.round import LabelState, Pick, Round

_DIMENSIONS = 64


def varied_sample(round_: Round, label: LabelState) -> list[Pick]:
    """k-means++ seeding: a clip's chance is its squared distance from all those watched or picked."""
    sketches = _sketches(round_)
    remaining = label.unlabelled.copy()
    distances = np.full(len(sketches), 4.0)

    def cover(clip: int) -> None:
        np.minimum(distances, ((sketches - sketches[clip]) ** 2).sum(axis=1), out=distances)

    for seen in np.flatnonzero(~remaining | round_.leased):
        cover(int(seen))
    reason = (
        f"{label.name!r} has no examples yet, so this clip was picked for being unlike those seen so far."
    )
    picks = []
    for _ in range(min(round_.depth, int(remaining.sum()))):
        chances = (distances + 1e-9) * remaining
        clip = int(round_.rng.choice(len(chances), p=chances / chances.sum()))
        picks.append(Pick(clip, reason))
        remaining[clip] = False
        cover(clip)
    return picks


def _sketches(round_: Round) -> Floats:
    """Each clip's word histogram, square-rooted and projected to a few dimensions."""
    projection = round_.rng.normal(0, _DIMENSIONS**-0.5, (2 * VOCABULARY_SIZE, _DIMENSIONS))
    sketches = np.empty((len(round_.pool.clips), _DIMENSIONS), np.float32)
    for index, clip in enumerate(round_.pool.clips):
        words = numbered_together(clip.words, VOCABULARY_SIZE).ravel()
        sketches[index] = (
            np.sqrt(np.bincount(words, minlength=len(projection)) / max(len(words), 1)) @ projection
        )
    return sketches
