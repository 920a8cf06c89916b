"""Strategy `random`: the passive baseline."""

import numpy as np

from al_core.selection.round import Pick, Round


def at_random(round_: Round) -> list[Pick]:
    unlabelled = np.flatnonzero(np.any([label.unlabelled for label in round_.labels], axis=0))
    lacking = "".join(
        f" {label.name!r} has no examples yet." for label in round_.labels if not label.has_positive
    )
    order = round_.rng.permutation(unlabelled)[: round_.depth]
    return [Pick(int(clip), f"Picked at random.{lacking}") for clip in order]
