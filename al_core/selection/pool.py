"""The clips to choose from, and the workers that hold them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Protocol

from al_core.arrays import Named, by_name, from_names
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


Memory = Callable[[str, Callable[[], Named]], Named]
"""Gives the arrays of this name for this pool: made now, or kept from an earlier process."""


class Layout(Protocol):
    @property
    def shard_type(self) -> type:
        """A named tuple of arrays, or of such tuples."""

    def shard(self, clips: Sequence[Features]) -> Any: ...


def _space_of(clips: Sequence[Features], memory: Memory) -> "StepSpace":
    from al_core.detector.step_space import StepSpace  # it brings Numba

    return StepSpace.of(memory("space", lambda: StepSpace.fit(clips).arrays()))


class Pool:
    """Every clip, labelled or not, so that the shards outlast a round and serve every label."""

    def __init__(
        self,
        clips: Sequence[Features],
        workers: Workers,
        shard_size: int = 64,
        memory: Memory = lambda _, make: make(),
    ) -> None:
        self.clips = clips
        self.workers = workers
        self._shard_size, self._memory = shard_size, memory
        self._space = cache(partial(_space_of, clips, memory))
        self._shards: dict[Layout, list[Shard]] = {}

    def on(self, workers: Workers) -> "Pool":
        """The same clips, in the same space, held by other workers."""
        pool = Pool(self.clips, workers, self._shard_size, self._memory)
        pool._space = self._space
        return pool

    @property
    def space(self) -> "StepSpace":
        """The learned detector's coordinates, fitted to this pool."""
        return self._space()

    def shards(self, layout: Layout) -> list[Shard]:
        """The pool laid out this way; built and shared once."""
        if layout not in self._shards:
            starts = range(0, len(self.clips), self._shard_size)
            self._shards[layout] = [self._shard(layout, slice(at, at + self._shard_size)) for at in starts]
        return self._shards[layout]

    def _shard(self, layout: Layout, at: slice) -> Shard:
        name = f"{layout.shard_type.__name__}-{at.start}-{at.stop}"
        arrays = self._memory(name, lambda: by_name(layout.shard(self.clips[at])))
        return Shard(at, self.workers.share(from_names(layout.shard_type, arrays)))
