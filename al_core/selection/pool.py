"""The clips to choose from, and the workers that hold them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from al_core.examples import Features

if TYPE_CHECKING:
    from al_core.detector.pca import PCA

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


class Layout(Protocol):
    @property
    def shard_type(self) -> type:
        """A named tuple of arrays, or of such tuples."""

    def shard(self, clips: Sequence[Features]) -> Any: ...


class ShardSource(Protocol):
    """Makes a pool's coordinates and shards, or has them from before."""

    def space(self) -> "PCA": ...

    def laid_out(self, layout: Layout) -> Sequence[tuple[slice, Any]]:
        """Each shard's place in the pool, and its data. Data that has not changed is the same object."""


class _MadeAfresh:
    def __init__(self, clips: Sequence[Features], shard_size: int) -> None:
        self._clips, self._shard_size = clips, shard_size
        self._space: PCA | None = None

    def space(self) -> "PCA":
        from al_core.detector.pca import PCA  # it brings Numba

        self._space = self._space or PCA.fit(self._clips)
        return self._space

    def laid_out(self, layout: Layout) -> Sequence[tuple[slice, Any]]:
        places = (slice(at, at + self._shard_size) for at in range(0, len(self._clips), self._shard_size))
        return [(place, layout.shard(self._clips[place])) for place in places]


class Pool:
    """Every clip, labelled or not, so that the shards outlast a round and serve every label."""

    def __init__(
        self,
        clips: Sequence[Features],
        workers: Workers,
        shard_size: int = 64,
        source: ShardSource | None = None,
    ) -> None:
        self.clips = clips
        self.workers = workers
        self._source = source or _MadeAfresh(clips, shard_size)
        self._shards: dict[Layout, list[Shard]] = {}
        self._shared: dict[type, dict[int, tuple[Any, Shared]]] = {}

    def on(self, workers: Workers, earlier: "Pool | None" = None) -> "Pool":
        """The same clips, held by other workers. What those had of an `earlier` pool is not sent again."""
        pool = Pool(self.clips, workers, source=self._source)
        pool._shared = dict(earlier._shared) if earlier else {}
        return pool

    @property
    def space(self) -> "PCA":
        """The learned detector's coordinates, fitted to this pool."""
        return self._source.space()

    def shards(self, layout: Layout) -> list[Shard]:
        """The pool laid out this way; built and shared once."""
        if layout not in self._shards:
            laid_out, sent = self._source.laid_out(layout), self._shared.get(layout.shard_type, {})
            shared = {
                id(data): sent.get(id(data)) or (data, self.workers.share(data)) for _, data in laid_out
            }
            self._shared[layout.shard_type] = shared
            self._shards[layout] = [Shard(place, shared[id(data)][1]) for place, data in laid_out]
        return self._shards[layout]
