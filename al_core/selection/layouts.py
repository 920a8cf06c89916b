"""How clips lie in the shards that the learned detector reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from al_core.arrays import Ints, offsets, read_only
from al_core.detector.pca import PCA
from al_core.detector.region_rows import RegionRows
from al_core.detector.windows import Blocks, Scanned
from al_core.examples import Features


class StepShard(NamedTuple):
    """The `Scanned` arrays of some clips, end to end."""

    blocks: Blocks
    clips: Scanned
    row_starts: Ints
    window_starts: Ints


class GroupShard(NamedTuple):
    rows: RegionRows
    step_starts: Ints


class MoverShard(NamedTuple):
    """As `GroupShard`; a shard is stored under the name of its type."""

    rows: RegionRows
    step_starts: Ints


@dataclass(frozen=True)
class StepLayout:
    space: PCA
    shard_type = StepShard

    def shard(self, clips: Sequence[Features]) -> StepShard:
        scanned = [self.space.scan(clip) for clip in clips]
        return StepShard(
            self.space.blocks,
            Scanned(*(read_only(np.concatenate(arrays)) for arrays in zip(*scanned, strict=True))),
            read_only(offsets([len(clip.totals) for clip in scanned])),
            read_only(offsets([len(clip.spans) for clip in scanned])),
        )


@dataclass(frozen=True)
class RegionLayout:
    """Built only once some label is led by regions of this level."""

    space: PCA
    level: str

    @property
    def shard_type(self) -> type[GroupShard | MoverShard]:
        return GroupShard if self.level == "groups" else MoverShard

    def shard(self, clips: Sequence[Features]) -> GroupShard | MoverShard:
        assert self.space.regions is not None
        firsts, *rest = zip(*(self.space.regions.rows(clip.steps, self.level) for clip in clips), strict=True)
        joined = offsets(np.concatenate([np.diff(part) for part in firsts])), *map(np.concatenate, rest)
        step_starts = offsets([len(part) - 1 for part in firsts])
        return self.shard_type(RegionRows.locked(*joined), read_only(step_starts))
