"""Reads a project's features and labels into the form that the methods take, keeping what it has read."""

import bisect
import itertools
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from al_core.detector.learned import LearnedDetector
from al_core.examples import Example, Features, Volume
from al_core.selection import auto
from al_core.selection.pool import InlineWorkers, Pool
from nextclip.coordinator.label_detectors import LabelDetectors
from nextclip.indexing.shards import Member, Shards
from nextclip.store.files.streams import Run
from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables import annotations, backlog, held_out, parts, stream_records, versions, videos
from nextclip.store.tables.videos import ClipRow, VideoRow
from nextclip.values.parts import Part
from nextclip.values.timeline import Timeline
from nextclip.values.viewings import Viewing


class _Lazy(Sequence[Features]):
    def __init__(self, count: int, read: Callable[[int], Features]) -> None:
        self._places, self._read = range(count), read

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, at: Any) -> Any:
        places = self._places[at]
        return list(map(self._read, places)) if isinstance(at, slice) else self._read(places)


class Catalogue:
    """The parts that are indexed, at one version of the pool."""

    def __init__(self, db: Connection, folder: ProjectFolder, earlier: "Catalogue | None") -> None:
        self.state, self.choice = versions.state(db), stream_records.choice(db)
        self._folder = folder
        self._videos = {video.id: video for video in videos.every(db) if video.indexed}
        self._parts_of: dict[str, list[Part]] = defaultdict(list)
        for part in parts.every(db):
            self._parts_of[part.video_id].append(part)
        self._clips_of: dict[str, list[ClipRow]] = defaultdict(list)
        members = []
        for clip in videos.indexed_clips(db):
            self._clips_of[clip.video_id].append(clip)
            holders = self._parts_between(clip.video_id, clip.start_frame, clip.start_frame + 1)
            members += [Member(clip, part) for part in holders]
        self._members = sorted(members, key=lambda member: (member.part.shard, member.part.id))
        self.clips = [member.clip for member in self._members]
        """In the order of the shards, so what is added comes last."""
        self._runs: dict[Run, Features] = {}
        self._clip_features: dict[Member, Features] = {}
        self._timelines: dict[VideoRow, Timeline] = earlier._timelines if earlier else {}
        if earlier and earlier.choice == self.choice:
            held = {part for of_video in self._parts_of.values() for part in of_video}
            self._runs = {run: kept for run, kept in earlier._runs.copy().items() if held.issuperset(run)}
            clips = earlier._clip_features.copy().items()
            self._clip_features = {member: kept for member, kept in clips if member.part in held}
        self._examples_of: dict[str, tuple[int, list[Example]]] = {}
        self._detectors = LabelDetectors()
        under_way = backlog.waits(db, "rough"), backlog.waits(db, "full")
        self._shards: Shards = Shards(
            folder, self.choice, under_way, self._members, self._clip, earlier._shards if earlier else None
        )
        self.pool = Pool(_Lazy(len(self.clips), self._clip), InlineWorkers(), source=self._shards)
        """Worked on in the caller's thread. `Pool.on` gives the same pool to other workers."""

    def prepare(self) -> None:
        """Build the shards that the default strategy reads."""
        auto.prepare(self.pool)

    def video(self, video_id: str) -> VideoRow | None:
        return self._videos.get(video_id)

    def has_steps(self, video_id: str) -> bool:
        return video_id in self._videos and any(part.steps for part in self._parts_of[video_id])

    def has_appearance(self) -> bool:
        """False while a new model has described no clip yet."""
        return any(part.steps in self.choice.usable for _, part in self._members)

    def features(self, video_id: str) -> Features:
        """Of the whole video. A part that is not indexed yet looks average."""
        return self._run(tuple(self._parts_of[video_id]))

    def stretch(self, video_id: str, start_frame: int, end_frame: int) -> Features:
        """Of these frames. Only their parts are read, and nothing is kept."""
        run = tuple(self._parts_between(video_id, start_frame, end_frame))
        start, end = self.timeline(video_id).to_ticks(start_frame, end_frame)
        features = self._folder.streams.features(self._videos[video_id], run, self.choice.steps)
        return features.between(start - run[0].origin, end - run[0].origin)

    def timeline(self, video_id: str) -> Timeline:
        video = self._videos[video_id]
        if video not in self._timelines:
            self._timelines[video] = self._folder.streams.timeline(video)
        return self._timelines[video]

    def _parts_between(self, video_id: str, start_frame: int, end_frame: int) -> list[Part]:
        known = self._parts_of[video_id]
        if len(known) == 1:
            return known
        first = bisect.bisect_right(known, start_frame, key=lambda part: part.span.end_frame)
        return known[first : bisect.bisect_left(known, end_frame, key=lambda part: part.span.start_frame)]

    def _run(self, run: Run) -> Features:
        if run not in self._runs:
            video = self._videos[run[0].video_id]
            self._runs[run] = self._folder.streams.features(video, run, self.choice.steps)
        return self._runs[run]

    def _clip(self, place: int) -> Features:
        member = self._members[place]
        if member not in self._clip_features:
            (clip, part), origin = member, member.part.origin
            cut = self._run((part,)).between(clip.start_tick - origin, clip.end_tick - origin)
            self._clip_features[member] = cut
        return self._clip_features[member]

    def detector(self, db: Connection, label: str) -> LearnedDetector | None:
        """None while the label has no action to learn from."""
        return self._detectors.get(db, label, self.pool, self.examples)

    def examples(self, db: Connection, label: str) -> list[Example]:
        version = versions.last_answer(db, [label])
        if (known := self._examples_of.get(label)) is None or known[0] != version:
            known = self._examples_of[label] = version, self._read_examples(db, label)
        return list(known[1])

    def _read_examples(self, db: Connection, label: str) -> list[Example]:
        by_video: dict[str, list[Viewing]] = defaultdict(list)
        unseen = held_out.video_ids(db)
        for stretch in annotations.settled_stretches(db, label):
            if stretch.video_id in self._videos and stretch.video_id not in unseen:
                by_video[stretch.video_id].append(stretch.viewing)
        return [example for seen in by_video.items() for example in self._examples(*seen)]

    def _examples(self, video_id: str, viewings: Sequence[Viewing]) -> Iterator[Example]:
        """One for each run of parts that someone has answered for, so that long recordings cost no more."""
        timeline, clips = self.timeline(video_id), self._clips_of[video_id]
        watched, actions, touched = [], [], set()
        for viewing in viewings:
            first = bisect.bisect_right(clips, viewing.start, key=lambda clip: clip.end_frame)
            last = bisect.bisect_left(clips, viewing.end, key=lambda clip: clip.start_frame)
            for clip in clips[first:last]:
                start, end = max(clip.start_frame, viewing.start), min(clip.end_frame, viewing.end)
                watched.append(Volume(*timeline.to_ticks(start, end)))
            actions += [timeline.to_volume(action) for action in viewing.actions]
            touched.update(self._parts_between(video_id, viewing.start, viewing.end))

        def kind(part: Part) -> tuple[bool, bool]:
            return part in touched and part.cut, bool(part.steps)

        for (wanted, _), group in itertools.groupby(self._parts_of[video_id], kind):
            if wanted:
                run = tuple(group)
                features, origin = self._run(run), run[0].origin
                ticks = timeline.to_ticks(run[0].span.start_frame, run[-1].span.end_frame)
                spans = _within(watched, ticks, origin, features.length)
                shown = _within(actions, ticks, origin, features.length)
                yield Example(features, tuple((span.start, span.end) for span in spans), shown)


def _within(
    volumes: Iterable[Volume], ticks: tuple[int, int], origin: int, length: int
) -> tuple[Volume, ...]:
    """Those that touch these ticks, counted from `origin` and cut to `length`."""
    return tuple(
        replace(
            volume,
            start=min(max(volume.start - origin, 0), length - 1),
            end=min(max(volume.end - origin, 1), length),
        )
        for volume in volumes
        if volume.start < ticks[1] and ticks[0] < volume.end
    )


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
