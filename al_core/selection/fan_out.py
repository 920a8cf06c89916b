"""Values every hypothesis on every shard, for any detector that can look ahead."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np

from al_core.arrays import Bools, Floats, Ints, read_only
from al_core.examples import Example, Features
from al_core.selection.pool import Pool

UNIT = 2**40
"""Values are summed as whole multiples of 1 / UNIT. Whole numbers add up the same in any order, so the
ranking does not depend on how the work was divided."""

PACK_SIZE = 4096

Detector = TypeVar("Detector")
ShardData = TypeVar("ShardData")
Hypotheses = TypeVar("Hypotheses")
Pack = TypeVar("Pack")


class Lookahead(Protocol[Detector, ShardData, Hypotheses, Pack]):
    """All that the fan-out knows of a detector. Implementations are small, hashable values."""

    def shard(self, clips: Sequence[Features]) -> ShardData:
        """Lay out some clips for the two methods that run on workers."""

    def train(self, examples: Sequence[Example]) -> Detector: ...

    def hypotheses(self, detector: Detector, shard: ShardData, unlabelled: Bools, first: int) -> Hypotheses:
        """On a worker: the ways each unlabelled clip might be labelled. The shard starts at clip `first`."""

    def join(self, parts: Sequence[Hypotheses]) -> Hypotheses: ...

    def overlays(self, detector: Detector, hypotheses: Hypotheses, size: int) -> tuple[list[Pack], Ints]:
        """Packs of up to `size` changes to the detector, and which change each hypothesis makes."""

    def value(self, detector: Detector, pack: Pack, shard: ShardData, unlabelled: Bools) -> Ints:
        """On a worker: for each change in the pack, its value summed over the unlabelled clips, in UNITs."""


@dataclass(frozen=True)
class Outlook(Generic[Detector, Hypotheses]):
    detector: Detector
    hypotheses: Hypotheses
    values: Floats
    """(hypotheses,): each one's mean value over the unlabelled clips."""


def look_ahead(
    method: Lookahead[Detector, ShardData, Hypotheses, Pack],
    pool: Pool,
    examples: Sequence[Example],
    unlabelled: Bools,
    pack_size: int = PACK_SIZE,
) -> Outlook[Detector, Hypotheses]:
    """At least one clip must be `unlabelled`."""
    workers = pool.workers
    detector = method.train(examples)
    shared = workers.share(detector)
    shards = [
        (shard.data, read_only(unlabelled[shard.clips]), shard.clips.start)
        for shard in pool.shards(method, method.shard)
        if unlabelled[shard.clips].any()
    ]
    hypotheses = method.join(workers.map(method.hypotheses, [(shared, *shard) for shard in shards]))
    packs, change_of = method.overlays(detector, hypotheses, pack_size)
    calls = [(shared, pack, data, mask) for pack in map(workers.share, packs) for data, mask, _ in shards]
    sums = workers.map(method.value, calls)
    totals = [np.sum(sums[start : start + len(shards)], axis=0) for start in range(0, len(sums), len(shards))]
    return Outlook(detector, hypotheses, np.concatenate(totals)[change_of] / (UNIT * int(unlabelled.sum())))
