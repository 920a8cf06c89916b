"""Strategy `find`: the likeliest clips first, to find every action with the least watching."""

import numpy as np

from al_core.selection.cold_start import cold_start
from al_core.selection.round import LabelState, Pick, Round, in_turns
from al_core.selection.scan import clip_chances


def find(round_: Round) -> list[Pick]:
    labels = [label for label in round_.labels if label.unlabelled.any()]
    rankings = [(_likeliest if label.has_positive else cold_start)(round_, label) for label in labels]
    return in_turns(rankings, round_.depth)


def _likeliest(round_: Round, label: LabelState) -> list[Pick]:
    chances = clip_chances(round_.pool, label.detector(round_.pool), label.unlabelled)
    best = np.flatnonzero(label.unlabelled)[np.argsort(-chances, kind="stable")[: round_.depth]]
    return [
        Pick(int(clip), f"Of the clips that are left, this is among the likeliest to show {label.name!r}.")
        for clip in best
    ]
