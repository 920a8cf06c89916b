"""More like this one: the clips that hold a window most like a given stretch of video."""

import numpy as np

from al_core.arrays import Bools, read_only
from al_core.detector.teaching import usual_length
from al_core.detector.vote_weights import VoteWeights
from al_core.detector.windows import describe
from al_core.examples import Example, Features, Volume
from al_core.selection.pool import Pool
from al_core.selection.variance_lookahead import COPY, best_windows


def most_like(pool: Pool, example: Features, wanted: Bools, count: int) -> list[int]:
    """Up to `count` of the `wanted` clips. Near-copies of the other clips, or of a better one, come last."""
    if not wanted.any() or not len(example.steps):
        return []
    scanned = pool.space.scan(example)
    row = read_only(describe(scanned.totals, scanned.spans[-1:], pool.space.blocks)[0])
    lengths = usual_length([Example(example, (), (Volume(0, example.length),))])
    alike = VoteWeights(row, lengths, np.zeros((0, len(row))))
    found, others = best_windows(pool, alike, wanted), best_windows(pool, alike, ~wanted).directions()
    order = np.argsort(-found.scores, kind="stable")[: 4 * count]
    rows = found.directions(order)
    repeats = np.hstack([np.tril(rows @ rows.T, -1), rows @ others.T]).max(axis=1) > COPY
    return [int(clip) for clip in found.clips[order[np.argsort(repeats, kind="stable")][:count]]]
