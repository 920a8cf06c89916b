"""The look-ahead on the learned detector: how much doubt would this clip's label remove from the pool?

A hypothesis is a clip's best window z. Labelling it, either way, takes the weights' covariance from S to
S - g g' with g = S z / sqrt(z' S z + noise). That rank-one overlay lowers the variance of another clip's
score by (g . z_u)^2, and VALUE is the mean of this over the unlabelled clips, each weighted by how
undecided it is. Unlike the entropy of votes, it cannot be raised by silencing the detector.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from al_core.arrays import Bools, Floats, Ints, kernel, offsets, read_only
from al_core.detector.step_space import StepSpace
from al_core.detector.vote_weights import BASE, NOISE, VoteWeights, learn
from al_core.detector.windows import Blocks, Lengths, Scanned, describe, vote
from al_core.examples import Example, Features
from al_core.selection.fan_out import UNIT
from al_core.selection.pool import Pool

SHORTLIST = 128
"""Only this many of the most undecided clips are overlaid, so a round is linear in the pool."""

COPY = 0.92
"""Windows this alike (by cosine) are near-duplicates."""

_BOUNDARY, _SOFTNESS = 0.48, 0.05


class StepShard(NamedTuple):
    """The `Scanned` arrays of some clips, end to end."""

    blocks: Blocks
    clips: Scanned
    row_starts: Ints
    window_starts: Ints


@dataclass(frozen=True)
class BestWindows:
    clips: Ints
    scores: Floats
    rows: Floats
    """(clips, size) float32: their descriptions."""

    def directions(self, which: Ints | slice = slice(None)) -> Floats:
        rows = self.rows[which]
        return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def chance(scores: Floats) -> Floats:
    """A fixed stand-in for calibration, which follows the last few labels too closely to steer by."""
    return np.asarray(expit((np.asarray(scores, np.float64) - _BOUNDARY) / _SOFTNESS))


def undecided(scores: Floats) -> Floats:
    return np.asarray(4 * chance(scores) * (1 - chance(scores)))


@kernel
def _best_windows(shard: StepShard, chosen: Ints, weights: Floats, lengths: Lengths) -> tuple[Floats, Floats]:
    scores = np.empty(len(chosen), np.float32)
    rows = np.empty((len(chosen), len(weights)), np.float32)
    for index, clip in enumerate(chosen):
        first, last = shard.window_starts[clip], shard.window_starts[clip + 1]
        totals = shard.clips.totals[shard.row_starts[clip] : shard.row_starts[clip + 1]]
        scanned = Scanned(totals, shard.clips.spans[first:last], shard.clips.scales[first:last])
        votes = vote(scanned, shard.blocks, weights, lengths)
        best = votes.argmax()
        scores[index] = BASE + votes[best]
        rows[index] = describe(totals, scanned.spans[best : best + 1], shard.blocks)[0]
    return scores, rows


@dataclass(frozen=True)
class VarianceLookahead:
    """The methods that run on workers are static, so the space itself never travels."""

    space: StepSpace
    shard_type = StepShard

    def shard(self, clips: Sequence[Features]) -> StepShard:
        scanned = [self.space.scan(clip) for clip in clips]
        return StepShard(
            self.space.blocks,
            Scanned(*(read_only(np.concatenate(arrays)) for arrays in zip(*scanned, strict=True))),
            read_only(offsets([len(clip.totals) for clip in scanned])),
            read_only(offsets([len(clip.spans) for clip in scanned])),
        )

    def train(self, examples: Sequence[Example]) -> VoteWeights:
        return learn(self.space, examples)[0]

    @staticmethod
    def hypotheses(detector: VoteWeights, shard: StepShard, unlabelled: Bools, first: int) -> BestWindows:
        chosen = np.flatnonzero(unlabelled)
        return BestWindows(first + chosen, *_best_windows(shard, chosen, detector.weights, detector.lengths))

    def join(self, parts: Sequence[BestWindows]) -> BestWindows:
        return BestWindows(
            np.concatenate([part.clips for part in parts]),
            np.concatenate([part.scores for part in parts]),
            np.concatenate([part.rows for part in parts]),
        )

    def overlays(
        self, detector: VoteWeights, hypotheses: BestWindows, size: int
    ) -> tuple[list[Floats], Ints]:
        """Change 0 is no change, for the clips that miss the shortlist."""
        listed = np.argsort(-undecided(hypotheses.scores), kind="stable")[:SHORTLIST]
        rows = hypotheses.rows[listed]
        spread = detector.doubt(rows)
        changes = np.zeros((len(listed) + 1, rows.shape[1]))
        changes[1:] = spread / np.sqrt((spread * rows).sum(axis=1, keepdims=True) + NOISE)
        change_of = np.zeros(len(hypotheses.clips), np.int64)
        change_of[listed] = 1 + np.arange(len(listed))
        return [changes[start : start + size] for start in range(0, len(changes), size)], change_of

    @staticmethod
    def value(detector: VoteWeights, pack: Floats, shard: StepShard, unlabelled: Bools) -> Ints:
        scores, rows = _best_windows(shard, np.flatnonzero(unlabelled), detector.weights, detector.lengths)
        removed = (pack @ rows.T) ** 2 * undecided(scores)
        return np.asarray(np.rint(removed * UNIT).astype(np.int64).sum(axis=1))


def best_windows(pool: Pool, detector: VoteWeights, clips: Bools) -> BestWindows:
    """The first half of a look-ahead alone."""
    method, shared = VarianceLookahead(pool.space), pool.workers.share(detector)
    calls = [
        (shared, shard.data, read_only(clips[shard.clips]), shard.clips.start)
        for shard in pool.shards(method)
        if clips[shard.clips].any() or shard.clips.start == 0
    ]
    return method.join(pool.workers.map(method.hypotheses, calls))
