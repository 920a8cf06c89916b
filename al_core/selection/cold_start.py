"""Looks for a label's first positive: clips that fit its name, and are unlike those already seen."""

import numpy as np

from al_core.arrays import Floats, read_only
from al_core.detector.principal import unit
from al_core.detector.windows import describe
from al_core.selection.layouts import StepLayout, StepShard
from al_core.selection.round import LabelState, Pick, Round
from al_core.selection.similar import likeness

_TRUST = 1.0
_PATIENCE = 12  # after this many misses the name counts half, as it may mean nothing to the model
_NOVELTY = 2.0
_CHANCE = 0.15


def cold_start(round_: Round, label: LabelState) -> list[Pick]:
    sketches = clip_sketches(round_)
    waiting = label.unlabelled.copy()
    seen = ~waiting | round_.leased
    nearest = (sketches @ sketches[seen].T).max(axis=1, initial=0)
    fit = np.zeros(len(sketches))
    reason = (
        f"{label.name!r} has no examples yet, so this clip was picked for being unlike those seen so far."
    )
    if (meaning := label.meaning()) is not None:
        fit = likeness(round_.pool, meaning)[1].scores.astype(np.float64)
        fit = (fit - fit.mean()) / (fit.std() + 1e-9)
        reason = (
            f"{label.name!r} has no examples yet, so this clip was picked for fitting that name and being "
            "unlike those seen so far."
        )
    luck = _CHANCE * round_.rng.gumbel(size=len(sketches))
    picks: list[Pick] = []
    for _ in range(min(round_.depth, int(waiting.sum()))):
        trust = _TRUST * _PATIENCE / (_PATIENCE + int(seen.sum()) + len(picks))
        appeal = trust * fit + _NOVELTY * np.log(np.maximum(1 - nearest, 1e-6)) + luck
        clip = int(np.where(waiting, appeal, -np.inf).argmax())
        picks.append(Pick(clip, reason))
        waiting[clip] = False
        nearest = np.maximum(nearest, sketches @ sketches[clip])
    return picks


def clip_sketches(round_: Round) -> Floats:
    """(clips, size): each whole clip's description, at unit length."""
    calls = [(shard.data,) for shard in round_.pool.shards(StepLayout(round_.pool.space))]
    return np.concatenate(round_.pool.workers.map(_sketches, calls))


def _sketches(shard: StepShard) -> Floats:
    rows = []
    for first, last in zip(shard.row_starts, shard.row_starts[1:], strict=False):
        whole = read_only(np.array([[0, last - first - 1]], np.float32))
        rows.append(describe(shard.clips.totals[first:last], whole, shard.blocks)[0])
    return unit(np.array(rows))
