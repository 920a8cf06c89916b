"""Reads a project's features and labels into the form that the methods take, keeping what it has read."""

import bisect
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any

from sqlalchemy import Connection

from al_core.detector.learned import LearnedDetector
from al_core.examples import Example, Features
from al_core.selection.pool import InlineWorkers, Pool
from nextclip.scoring.blas import one_blas_thread
from nextclip.store.files.pool_cache import PoolCache
from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables import annotations, stream_records, versions, videos
from nextclip.store.tables.stream_records import Held
from nextclip.store.tables.videos import ClipRow, VideoRow
from nextclip.values.timeline import Timeline
from nextclip.values.viewings import Viewing


class _Lazy(Sequence[Features]):
    def __init__(self, count: int, read: Callable[[int], Features]) -> None:
        self._places, self._read = range(count), cache(read)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, at: Any) -> Any:
        places = self._places[at]
        return list(map(self._read, places)) if isinstance(at, slice) else self._read(places)


class Catalogue:
    """The indexed videos at one version of the pool."""

    def __init__(self, db: Connection, folder: ProjectFolder, earlier: "Catalogue | None") -> None:
        self.state = versions.state(db)
        self.clips = videos.indexed_clips(db)
        self._folder = folder
        self._videos = {video.id: video for video in videos.every(db) if video.indexed}
        self._clips_of: dict[str, list[ClipRow]] = defaultdict(list)
        for clip in self.clips:
            self._clips_of[clip.video_id].append(clip)
        self.choice = stream_records.choice(db)
        self.streams_pending = bool(stream_records.behind(db))
        """Whether some video still waits for the streams of the learned detector."""
        self._held: dict[str, Held] = defaultdict(Held, stream_records.held(db))
        self._features: dict[str, Features] = {}
        if earlier is not None and earlier.state.vocabulary == self.state.vocabulary:
            known = earlier._features.copy().items()
            self._features = {id_: kept for id_, kept in known if earlier._held[id_] == self._held[id_]}
        self._detectors: dict[str, tuple[int, LearnedDetector | None]] = {}
        self._timelines: dict[str, Timeline] = earlier._timelines if earlier else {}

    def video(self, video_id: str) -> VideoRow | None:
        return self._videos.get(video_id)

    def has_steps(self, video_id: str) -> bool:
        return video_id in self._videos and bool(self._held[video_id].steps)

    def features(self, video_id: str) -> Features:
        if video_id not in self._features:
            self._features[video_id] = self._folder.streams.features(
                self.state.vocabulary, self._videos[video_id], self._held[video_id]
            )
        return self._features[video_id]

    def timeline(self, video_id: str) -> Timeline:
        if video_id not in self._timelines:
            self._timelines[video_id] = self._folder.streams.timeline(self._videos[video_id])
        return self._timelines[video_id]

    @cached_property
    def pool(self) -> Pool:
        """Worked on in the caller's thread. `Pool.on` gives the same pool to other workers."""
        clips = _Lazy(len(self.clips), self._clip)
        if not self._folder.storage.is_local:  # a cluster's processes live long, and have little disk
            return Pool(clips, InlineWorkers())
        contents = self.state.vocabulary, self.state.vocabulary_points, self.clips, sorted(self._held.items())
        return Pool(clips, InlineWorkers(), memory=PoolCache(self._folder.cache, contents))

    def _clip(self, place: int) -> Features:
        clip = self.clips[place]
        return self.features(clip.video_id).between(clip.start_tick, clip.end_tick)

    def detector(self, db: Connection, label: str) -> LearnedDetector | None:
        """None while the label has no action to learn from."""
        version = versions.last_change(db, [label])
        trained = self._detectors.get(label)
        if trained is None or trained[0] != version:
            examples = [example for example in self.examples(db, label) if len(example.features.steps)]
            taught = any(example.actions for example in examples)
            with one_blas_thread():
                trained = version, LearnedDetector.train(self.pool.space, examples) if taught else None
            self._detectors[label] = trained
        return trained[1]

    def examples(self, db: Connection, label: str) -> list[Example]:
        by_video: dict[str, list[Viewing]] = defaultdict(list)
        for stretch in annotations.stretches(db, label):
            if stretch.video_id in self._videos:
                by_video[stretch.video_id].append(stretch.viewing)
        return [self._example(video_id, viewings) for video_id, viewings in by_video.items()]

    def _example(self, video_id: str, viewings: Iterable[Viewing]) -> Example:
        timeline, clips = self.timeline(video_id), self._clips_of[video_id]
        watched, actions = [], []
        for viewing in viewings:
            first = bisect.bisect_right(clips, viewing.start, key=lambda clip: clip.end_frame)
            last = bisect.bisect_left(clips, viewing.end, key=lambda clip: clip.start_frame)
            for clip in clips[first:last]:
                start, end = max(clip.start_frame, viewing.start), min(clip.end_frame, viewing.end)
                watched.append(timeline.to_ticks(start, end))
            actions += [timeline.to_volume(action) for action in viewing.actions]
        return Example(self.features(video_id), tuple(watched), tuple(actions))


class Catalogues:
    """Hands out the catalogue that matches a transaction's view. Safe to share between threads."""

    def __init__(self, folder: ProjectFolder) -> None:
        self._folder = folder
        self._newest: Catalogue | None = None
        self._lock = threading.Lock()

    def current(self, db: Connection) -> Catalogue:
        with self._lock:
            if self._newest is None or self._newest.state.pool_version != versions.state(db).pool_version:
                self._newest = Catalogue(db, self._folder, self._newest)
            return self._newest
