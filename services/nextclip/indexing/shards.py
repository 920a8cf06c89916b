"""The pool as the strategies read it: a stored PCA, and shards that are built once and then mapped."""

import contextlib
import functools
import hashlib
import itertools
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

import al_core
from al_core.arrays import Ints, Named, by_name, from_names
from al_core.detector.pca import PCA
from al_core.examples import Features
from al_core.features.step_values import STEP_TICKS, Steps
from al_core.selection.pool import Layout
from nextclip.scoring.blas import one_blas_thread
from nextclip.store.files.array_files import map_arrays, parse_arrays, write_arrays
from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables.stream_records import Choice
from nextclip.store.tables.videos import ClipRow
from nextclip.values.parts import Part
from nextclip.values.streams import PCA_FOLDER, SHARD_FOLDER, full_stream

_MOST_CLIPS = 96  # in a shard
_SAMPLE_STEPS = 16_000
_SAMPLE_CLIPS = 800
_OUTGROWN = 1.5  # so that each clip is laid out three times at most, however the pool grows
_FITTED_ON, _FITTED_DURING = "fitted_on", "fitted_during"


class Member(NamedTuple):
    """A clip of the pool. Its features follow from this alone."""

    clip: ClipRow
    part: Part


class _Fitted(NamedTuple):
    id: str
    space: PCA


class Shards:
    """One version of the pool. What an `earlier` one has that still holds is not made or read again."""

    def __init__(
        self,
        folder: ProjectFolder,
        choice: Choice,
        under_way: Sequence[bool],
        members: Sequence[Member],
        read: Callable[[int], Features],
        earlier: "Shards | None",
    ) -> None:
        """`under_way` says, for each pass of the indexer, whether it has parts left."""
        self._under_way = np.array(under_way)
        self._folder, self._choice, self._members, self._read = folder, choice, members, read
        self._pca: _Fitted | None = None
        self._earlier_pca: _Fitted | None = (earlier._pca or earlier._earlier_pca) if earlier else None
        self._loaded: dict[str, dict[str, Any]] = dict(earlier._loaded) if earlier else {}
        self._lock: threading.RLock = earlier._lock if earlier else threading.RLock()

    def space(self) -> PCA:
        return self._current_pca().space

    def laid_out(self, layout: Layout) -> list[tuple[slice, Any]]:
        kind = layout.shard_type.__name__
        with self._lock:
            places = {self._key(place): place for place in self._places()}
            before = self._loaded.get(kind, {})
            loaded = {key: before.get(key) or self._load(layout, key, at) for key, at in places.items()}
            self._loaded[kind] = loaded
            for path in (self._folder.cache / SHARD_FOLDER / kind).glob("*.arrow"):
                if path.stem not in loaded:
                    with contextlib.suppress(OSError):
                        path.unlink()
        return [(place, loaded[key]) for key, place in places.items()]

    def _places(self) -> list[slice]:
        starts: list[int] = []
        at = 0
        for _, members in itertools.groupby(self._members, lambda member: member.part.shard):
            count = sum(1 for _ in members)
            starts += range(at, at + count, _MOST_CLIPS)
            at += count
        return list(itertools.starmap(slice, itertools.pairwise([*starts, at])))

    def _key(self, place: slice) -> str:
        contents = [
            (
                clip.video_id,
                clip.start_tick,
                clip.end_tick,
                clip.start_frame,
                part.steps,
                part.own,
                part.words,
            )
            for clip, part in self._members[place]
        ]
        return _digest(repr((self._current_pca().id, contents)).encode())

    def _load(self, layout: Layout, key: str, place: slice) -> Any:
        path = self._folder.cache / SHARD_FOLDER / layout.shard_type.__name__ / f"{key}.arrow"
        arrays = map_arrays(path)
        if arrays is None:
            with one_blas_thread():
                arrays = by_name(layout.shard([self._read(at) for at in range(place.start, place.stop)]))
            if self._folder.storage.is_local:  # a cluster's processes live long, and have little disk
                with contextlib.suppress(OSError):
                    write_arrays(path, arrays)
                    arrays = map_arrays(path) or arrays
        return from_names(layout.shard_type, arrays)

    def _current_pca(self) -> _Fitted:
        if self._pca is None:
            with self._lock:
                self._pca = self._pca or self._find_pca()
        return self._pca

    def _find_pca(self) -> _Fitted:
        """The stored one, unless the pool has outgrown it, or a pass that it was fitted during has ended."""
        name = f"{PCA_FOLDER}/{self._choice.generation}-{_code_digest()}.arrow"
        kinds = self._kinds()
        ticks = np.array([clip.end_tick - clip.start_tick for clip, _ in self._members], np.int64)
        amounts = np.array([ticks[kind].sum() for kind in kinds])
        arrays = self._stored(name)
        if (
            arrays is None
            or (amounts > _OUTGROWN * arrays[_FITTED_ON]).any()
            or (arrays[_FITTED_DURING] & ~self._under_way).any()
        ):
            sample = [_in_memory(self._read(place)) for place in self._sample(kinds, ticks)]
            with one_blas_thread():
                fitted = PCA.fit(sample).arrays()
            arrays = {**fitted, _FITTED_ON: amounts, _FITTED_DURING: self._under_way}
            self._store(name, arrays)
        pca_id = _digest(name.encode(), *(array.tobytes() for array in arrays.values()))
        if self._earlier_pca and self._earlier_pca.id == pca_id:
            return self._earlier_pca
        return _Fitted(pca_id, PCA.of({name: array.copy() for name, array in arrays.items()}))

    def _kinds(self) -> list[list[int]]:
        """The places of the clips that have any steps, this model's, all of those, and the user's own."""
        usable, full = self._choice.usable, full_stream(self._choice.steps)
        stepped = [(place, part) for place, (_, part) in enumerate(self._members) if part.steps]
        return [
            [place for place, _ in stepped],
            [place for place, part in stepped if part.steps in usable],
            [place for place, part in stepped if part.steps == full],
            [place for place, part in stepped if part.own],
        ]

    def _sample(self, kinds: list[list[int]], ticks: Ints) -> list[int]:
        """Evenly, in order of content, from each kind. With enough refined clips, no rough one is used."""

        def content(place: int) -> tuple[str, int]:
            return self._members[place].clip.video_id, self._members[place].clip.start_frame

        def stride(places: list[int]) -> float:
            return float(max(ticks[places].sum() / STEP_TICKS / _SAMPLE_STEPS, len(places) / _SAMPLE_CLIPS))

        _, _, full, own = kinds
        used = [full, own] if stride(full) > 0.5 else kinds
        picked = {
            place for kind in used if kind for place in sorted(kind, key=content)[:: int(stride(kind)) + 1]
        }
        return sorted(picked, key=content)

    def _stored(self, name: str) -> Named | None:
        try:
            with self._folder.storage.open(name) as file:
                return parse_arrays(pa.BufferReader(file.read_buffer()))
        except FileNotFoundError:
            return None

    def _store(self, name: str, arrays: Named) -> None:
        storage = self._folder.storage
        with storage.scratch() as scratch:
            write_arrays(scratch, arrays)
            storage.put(scratch, name)
        for other in storage.files(PCA_FOLDER):
            if other.name != name:
                storage.delete(other.name)


def _in_memory(clip: Features) -> Features:
    streams = {name: values.copy() for name, values in clip.steps.streams.items()}
    return replace(clip, steps=Steps(clip.steps.extents, streams))


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:24]


@functools.cache
def _code_digest() -> str:
    """Another release may fit and lay out the same features otherwise."""
    return _digest(*(path.read_bytes() for path in sorted(Path(al_core.__path__[0]).rglob("*.py"))))
