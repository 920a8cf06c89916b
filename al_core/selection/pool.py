"""The clips to choose from, and the workers that hold them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Protocol

from al_core.examples import Features

if TYPE_CHECKING:
    from al_core.detector.step_space import StepSpace

Shared = Any
"""A handle from `Workers.share`. Passed as an argument to `Workers.map`, it arrives as the value."""


class Workers(Protocol):
    def share(self, value: object) -> Shared:
        """Put a value where every worker can read it without a copy of its own."""

    def map(self, function: Callable[..., Any], calls: Sequence[tuple[Any, ...]]) -> list[Any]:
        """Call `function` with each tuple of arguments; the results keep that order."""


class InlineWorkers:
    """Does the work in the caller's thread."""

    def share(self, value: object) -> Shared:
        return value

    def map(self, function: Callable[..., Any], calls: Sequence[tuple[Any, ...]]) -> list[Any]:
        return [function(*arguments) for arguments in calls]


@dataclass(frozen=True)
class Shard:
    clips: slice
    """Its place in the pool."""
    data: Shared


def _fit_space(clips: Sequence[Features]) -> "StepSpace":
    from al_core.detector.step_space import StepSpace  # it brings Numba

    return StepSpace.fit(clips)


class Pool:
    """Every clip, labelled or not, so that the shards outlast a round and serve every label."""

    def __init__(self, clips: Sequence[Features], workers: Workers, shard_size: int = 64) -> None:
        self.clips = clips
        self.workers = workers
        self._shard_size = shard_size
        self._space = cache(partial(_fit_space, clips))
        self._shards: dict[object, list[Shard]] = {}

    def on(self, workers: Workers) -> "Pool":
        """The same clips, in the same space, held by other workers."""
        pool = Pool(self.clips, workers, self._shard_size)
        pool._space = self._space
        return pool

    @property
    def space(self) -> "StepSpace":
        """The learned detector's coordinates, fitted to this pool."""
        return self._space()

    def shards(self, kind: object, build: Callable[[Sequence[Features]], object]) -> list[Shard]:
        """The pool as `build` lays it out; built and shared once for each `kind`."""
        if kind not in self._shards:
            starts = range(0, len(self.clips), self._shard_size)
            places = [slice(start, start + self._shard_size) for start in starts]
            self._shards[kind] = [Shard(at, self.workers.share(build(self.clips[at]))) for at in places]
        return self._shards[kind]
