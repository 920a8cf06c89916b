"""Values every hypothesis on every shard, for any detector that can look ahead."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np

from al_core.arrays import Bools, Floats, Ints, read_only
from al_core.examples import Example, Features
from al_core.selection.pool import Pool, Shared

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

    @property
    def shard_type(self) -> type[ShardData]: ...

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


class FanOut(Generic[Detector, ShardData, Hypotheses, Pack]):
    """One version of a detector, shared with the workers."""

    def __init__(
        self,
        method: Lookahead[Detector, ShardData, Hypotheses, Pack],
        pool: Pool,
        examples: Sequence[Example],
    ) -> None:
        self._method, self._workers = method, pool.workers
        self.detector = method.train(examples)
        self._shared = pool.workers.share(self.detector)
        self.shards = pool.shards(method)

    def hypotheses(self, clips: Bools) -> Hypotheses:
        calls = [(self._shared, *shard) for shard in self._holding(clips)]
        return self._method.join(self._workers.map(self._method.hypotheses, calls))

    def summed_values(self, hypotheses: Hypotheses, clips: Bools, pack_size: int = PACK_SIZE) -> Ints:
        """(hypotheses,): each one's value summed over these clips, in UNITs."""
        packs, change_of = self._method.overlays(self.detector, hypotheses, pack_size)
        shards, shared_packs = self._holding(clips), map(self._workers.share, packs)
        calls = [(self._shared, pack, data, mask) for pack in shared_packs for data, mask, _ in shards]
        sums = self._workers.map(self._method.value, calls)
        totals = [
            np.sum(sums[start : start + len(shards)], axis=0) for start in range(0, len(sums), len(shards))
        ]
        return np.asarray(np.concatenate(totals)[change_of])

    def _holding(self, clips: Bools) -> list[tuple[Shared, Bools, int]]:
        return [
            (s.data, read_only(clips[s.clips]), s.clips.start) for s in self.shards if clips[s.clips].any()
        ]


def look_ahead(
    method: Lookahead[Detector, ShardData, Hypotheses, Pack],
    pool: Pool,
    examples: Sequence[Example],
    unlabelled: Bools,
    pack_size: int = PACK_SIZE,
) -> Outlook[Detector, Hypotheses]:
    """At least one clip must be `unlabelled`."""
    fan_out = FanOut(method, pool, examples)
    hypotheses = fan_out.hypotheses(unlabelled)
    sums = fan_out.summed_values(hypotheses, unlabelled, pack_size)
    return Outlook(fan_out.detector, hypotheses, sums / (UNIT * int(unlabelled.sum())))
