"""Reads a project's features and labels into the form that the methods take, keeping what it has read."""

import bisect
import threading
from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection

from al_core.examples import Example, Features
from nextclip.model.timeline import Timeline
from nextclip.model.watching import Viewing
from nextclip.store import annotations, versions, videos
from nextclip.store.streams import Streams
from nextclip.store.videos import ClipRow, VideoRow


class Catalogue:
    """The indexed videos at one version of the pool."""

    def __init__(self, db: Connection, streams: Streams, earlier: "Catalogue | None") -> None:
        self.state = versions.state(db)
        self.clips = videos.indexed_clips(db)
        self._streams = streams
        self._videos = {video.id: video for video in videos.every(db) if video.indexed}
        self._clips_of: dict[str, list[ClipRow]] = defaultdict(list)
        for clip in self.clips:
            self._clips_of[clip.video_id].append(clip)
        same_words = earlier is not None and earlier.state.vocabulary == self.state.vocabulary
        self._features: dict[str, Features] = earlier._features if earlier and same_words else {}
        self._timelines: dict[str, Timeline] = earlier._timelines if earlier else {}

    def video(self, video_id: str) -> VideoRow | None:
        return self._videos.get(video_id)

    def features(self, video_id: str) -> Features:
        if video_id not in self._features:
            self._features[video_id] = self._streams.features(self.state.vocabulary, self._videos[video_id])
        return self._features[video_id]

    def timeline(self, video_id: str) -> Timeline:
        if video_id not in self._timelines:
            self._timelines[video_id] = self._streams.timeline(self._videos[video_id])
        return self._timelines[video_id]

    def clip_features(self) -> list[Features]:
        return [self.features(clip.video_id).between(clip.start_tick, clip.end_tick) for clip in self.clips]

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

    def __init__(self, streams: Streams) -> None:
        self._streams = streams
        self._newest: Catalogue | None = None
        self._lock = threading.Lock()

    def current(self, db: Connection) -> Catalogue:
        with self._lock:
            if self._newest is None or self._newest.state.pool_version != versions.state(db).pool_version:
                self._newest = Catalogue(db, self._streams, self._newest)
            return self._newest
