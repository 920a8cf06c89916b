"""The look-ahead on a pool too large to value every hypothesis on every clip.

VALUE is a mean over clips, so a sample estimates it. All hypotheses are valued on the same few clips; the
better part goes on to a larger sample, and so on, until the finalists are valued on the whole pool. Each
heat costs half of the one before, so the race grows with the pool, not with its square.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol

import numpy as np

from al_core.arrays import Bools, Floats, Ints
from al_core.examples import Example
from al_core.selection.fan_out import UNIT, Detector, FanOut, Hypotheses, Lookahead, Pack, ShardData
from al_core.selection.pool import Pool

FIRST_SAMPLE = 24
FINALISTS = 24
_SAMPLE_GROWTH = 3
_ONE_IN = 6  # of the hypotheses goes on to the next heat


class Racer(Lookahead[Detector, ShardData, Hypotheses, Pack], Protocol):
    def count(self, hypotheses: Hypotheses) -> int: ...

    def take(self, hypotheses: Hypotheses, which: Ints) -> Hypotheses: ...


@dataclass(frozen=True)
class Race(Generic[Hypotheses]):
    hypotheses: Hypotheses
    values: Floats
    """(hypotheses,): the mean value on the clips that each was tried on; exact for the finalists."""
    heats: Ints
    """(hypotheses,): how many heats each ran. Values compare only between those that ran as many."""


def race(
    method: Racer[Detector, ShardData, Hypotheses, Pack],
    pool: Pool,
    examples: Sequence[Example],
    unlabelled: Bools,
    rng: np.random.Generator,
) -> Race[Hypotheses]:
    fan_out = FanOut(method, pool, examples)
    hypotheses = fan_out.hypotheses(unlabelled)
    order = _sampling_order(unlabelled, fan_out.shards[0].clips.stop, rng)
    running = np.arange(method.count(hypotheses))
    sums, seen, heats = (np.zeros(len(running), np.int64) for _ in range(3))
    sampled, sample = 0, FIRST_SAMPLE
    while sampled < len(order):
        sample = len(order) if len(running) <= FINALISTS else min(sample, len(order))
        more = np.zeros(len(unlabelled), np.bool_)
        more[order[sampled:sample]] = True
        sums[running] += fan_out.summed_values(method.take(hypotheses, running), more)
        seen[running] = sample
        heats[running] += 1
        running = np.sort(
            running[np.argsort(-sums[running], kind="stable")[: max(len(running) // _ONE_IN, FINALISTS)]]
        )
        sampled, sample = sample, sample * _SAMPLE_GROWTH
    return Race(hypotheses, sums / UNIT / seen, heats)


def _sampling_order(unlabelled: Bools, shard_size: int, rng: np.random.Generator) -> Ints:
    """The unlabelled clips, in an order whose first n lie in about sqrt(n) / 2 shards.

    Fewer shards would be cheaper, but the clips of one long video are neighbours, and alike.
    """
    clips = np.flatnonzero(unlabelled)
    shard_turn = rng.permutation(len(unlabelled) // shard_size + 1)[clips // shard_size] + 1
    return clips[
        np.argsort(np.maximum(4 * shard_turn, rng.uniform(0, shard_size, len(clips))), kind="stable")
    ]
