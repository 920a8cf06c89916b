"""More like this: the clips that hold a window most like a stretch of video, or like some words."""

import numpy as np

from al_core.arrays import Bools, Floats, Ints, read_only
from al_core.detector.peaks import to_ticks
from al_core.detector.principal import unit
from al_core.detector.ridge import BASE
from al_core.detector.training_rows import usual_length
from al_core.detector.windows import describe
from al_core.examples import Example, Features, Found, Volume
from al_core.selection.pool import Pool
from al_core.selection.scan import Chosen, Scan, WindowReader, rows_of, scan
from al_core.selection.variance_lookahead import COPY

_MOST_COMPARED = 256  # of the clips that are not wanted


def likeness(pool: Pool, query: Features | Floats) -> tuple[WindowReader, Scan]:
    """`query` is a stretch of video, or a direction in the appearance stream."""
    if isinstance(query, Features):
        scanned = pool.space.scan(query)
        weights = read_only(describe(scanned.totals, scanned.spans[-1:], pool.space.blocks)[0])
        reader = WindowReader(weights, usual_length([Example(query, (), (Volume(0, query.length),))]))
    else:
        reader = WindowReader(pool.space.appearance_weights(query), usual_length([]))
    return reader, scan(pool, [reader])[0]


def _best(found: Scan, among: Bools, count: int) -> Ints:
    clips = np.flatnonzero(among)
    return clips[np.argsort(-found.scores[clips], kind="stable")[:count]]


def best_matches(pool: Pool, query: Features | Floats, wanted: Bools, count: int) -> list[tuple[int, Found]]:
    """Up to `count` of the `wanted` clips, best first, each with its best span, scored by its likeness."""
    if not wanted.any() or (isinstance(query, Features) and not len(query.steps)):
        return []
    _, found = likeness(pool, query)
    scores = (found.scores - BASE).clip(0, 1).tolist()
    return [
        (clip, Found(Volume(*to_ticks(pool.clips[clip], *found.spans[clip].tolist())), scores[clip]))
        for clip in _best(found, wanted, count).tolist()
    ]


def most_like(pool: Pool, example: Features, wanted: Bools, count: int) -> list[int]:
    """Up to `count` of the `wanted` clips. Near-copies of the other clips, or of a better one, come last."""
    if not wanted.any() or not len(example.steps):
        return []
    reader, found = likeness(pool, example)
    order, others = _best(found, wanted, 4 * count), _best(found, ~wanted, _MOST_COMPARED)
    clips = np.union1d(order, others)
    described = unit(rows_of(pool, [Chosen(reader, clips, found.spans[clips])])[0])
    rows, seen = (described[np.searchsorted(clips, some)] for some in (order, others))
    repeats = np.hstack([np.tril(rows @ rows.T, -1), rows @ seen.T]).max(axis=1) > COPY
    return [int(clip) for clip in order[np.argsort(repeats, kind="stable")][:count]]
