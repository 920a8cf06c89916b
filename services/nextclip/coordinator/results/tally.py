"""All that is known of one label in the pool: what people saw, what the detector expects, and the audit."""

import copy
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np
from sqlalchemy import Connection

from al_core.arrays import Bools, Floats
from al_core.results.audit import COUNT, SECONDS, Audit, Clips
from al_core.selection.pool import Pool
from nextclip.coordinator.catalogue import Catalogue
from nextclip.coordinator.results import event_list
from nextclip.coordinator.results.event_list import Bout, Spacing
from nextclip.coordinator.results.layout import layout_of
from nextclip.coordinator.results.scan import FAINTEST, Scan, scan_of
from nextclip.store.tables import annotations, answered, audits, held_out, progress, versions
from nextclip.store.tables.annotations import Stretch
from nextclip.values.detections import Detection
from nextclip.values.viewings import Viewing

_RECENT_ANSWERS = 40


class Tally:
    """It reads the database at once, and does the rest when asked. Clips are in the layout's order."""

    def __init__(
        self,
        db: Connection,
        catalogue: Catalogue,
        label: str,
        pool: Pool | None = None,
        thorough: bool = False,
    ) -> None:
        """If `thorough`, the faintest finds are wanted too, however large the pool."""
        self._thorough = thorough
        self.catalogue, self.label, self.layout = catalogue, label, layout_of(catalogue)
        self.version = versions.state(db).version
        self.stretches = self._by_video(annotations.stretches(db, label))
        self.held_out = held_out.video_ids(db) & self.layout.videos.keys()
        self.rounds = audits.rounds(db, label)
        self.suggested = answered.last_suggestions(db, label, _RECENT_ANSWERS)
        self.found_in_order = answered.clips_of_strategy(db, label, "find", catalogue.state.pool_version)
        self.unlabelled: Bools = np.isin(self.layout.ids, progress.unlabelled_clips(db, label))
        self._settled = self._by_video(annotations.settled_stretches(db, label))
        self._edges = answered.edges(db, label)
        self._detector, self._pool = catalogue.detector(db, label), pool or catalogue.pool

    def _by_video(self, stretches: Iterable[Stretch]) -> dict[str, list[Viewing]]:
        by_video = defaultdict(list)
        for stretch in stretches:
            if stretch.video_id in self.layout.videos:
                by_video[stretch.video_id].append(stretch.viewing)
        return dict(by_video)

    @cached_property
    def scan(self) -> Scan | None:
        """None while the label has no action to learn from."""
        return scan_of(self.catalogue, self._pool, self._detector, self.label) if self._detector else None

    @property
    def _level(self) -> float:
        return self.scan.usual_level if self.scan and not self._thorough else FAINTEST

    @cached_property
    def people(self) -> dict[str, list[Bout]]:
        """The actions as they were marked, by video."""
        return {
            video_id: event_list.marked(
                stretches,
                self._edges[video_id],
                set(self.layout.starts[self.layout.of_video[video_id]].tolist()),
                self.layout.videos[video_id].frames,
            )
            for video_id, stretches in self.stretches.items()
        }

    def finds(self, video_id: str) -> list[Bout]:
        """The detector's, each once, whether or not anyone has watched there."""
        return (
            event_list.distinct(self.scan.in_video(video_id, self._level), self._spacing(video_id))
            if self.scan
            else []
        )

    def _spacing(self, video_id: str) -> Spacing:
        video = self.layout.videos[video_id]
        return Spacing(self._pause_seconds * video.frames / video.seconds, self._solitary)

    @cached_property
    def _solitary(self) -> bool:
        return event_list.are_solitary(self.people)

    @cached_property
    def _pause_seconds(self) -> float:
        videos = self.layout.videos
        return event_list.shortest_pause(
            self.people, {v: videos[v].seconds / videos[v].frames for v in self.people}
        )

    def joined(self, video_id: str, finds: Iterable[Detection]) -> list[Bout]:
        """People's actions, completed by these finds, and then each find that stands by itself."""
        people, spacing = [copy.copy(bout) for bout in self.people.get(video_id, ())], self._spacing(video_id)
        others = event_list.joined(
            people, self.stretches.get(video_id, ()), event_list.distinct(finds, spacing), spacing
        )
        return people + others

    @cached_property
    def bouts(self) -> dict[str, list[Bout]]:
        """Those of every video, with all of the detector's finds."""
        scan, unwatched = self.scan, self.watched_share < 1
        return {
            video_id: self.joined(
                video_id, scan.in_video(video_id, self._level) if scan and unwatched[own].any() else ()
            )
            for video_id, own in self.layout.of_video.items()
        }

    @cached_property
    def watched_share(self) -> Floats:
        """Of each clip's frames. Those that people disagree about are not known."""
        frames = np.zeros(len(self.layout.clips))
        for video_id, stretches in self._settled.items():
            for stretch in stretches:
                places = self.layout.overlapping(video_id, stretch.start, stretch.end)
                frames[places] += self.layout.frames_in(places, stretch.start, stretch.end)
        return np.asarray(frames / (self.layout.ends - self.layout.starts))

    def _in_clips(self, bouts: Iterable[tuple[str, Bout]]) -> Floats:
        """(2, clips): how many start in each clip, and their seconds in it, weighted by their scores."""
        sums, layout = np.zeros((2, len(self.layout.clips))), self.layout
        for video_id, bout in bouts:
            places, seconds = (
                layout.overlapping(video_id, bout.start, bout.end),
                self.catalogue.timeline(video_id).seconds,
            )
            sums[COUNT, places][:1] += bout.score
            ends, starts = (
                np.minimum(layout.ends[places], bout.end),
                np.maximum(layout.starts[places], bout.start),
            )
            sums[SECONDS, places] += bout.score * (seconds[ends] - seconds[starts])
        return sums

    @cached_property
    def clips(self) -> Clips:
        """What people have seen in each, with nothing expected yet."""
        agreed = [
            (video_id, bout) for video_id, own in self.people.items() for bout in own if not bout.conflict
        ]
        seen, unsure = self._in_clips(agreed), self._in_clips(pair for pair in agreed if pair[1].open_start)
        unsure[SECONDS] = 0
        watched = self.watched_share >= 1
        skipped = ~watched & ~self.unlabelled
        return Clips(self.layout.keys, seen - unsure, unsure, watched, skipped, self.layout.seconds, 0 * seen)

    def audit(self, by_finds: bool) -> Audit:
        """What is expected of each clip comes from the detector's finds, or more cheaply from its chances."""
        clips = self.clips
        showing = clips.seen[SECONDS] > 0
        usual = (clips.seen + clips.unsure / 2)[:, showing].mean(axis=1) if showing.any() else np.ones(2)
        chances = self.scan.chances if self.scan else np.full(len(showing), FAINTEST)
        chances = chances * (1 - self.watched_share) * ~showing
        searched = by_finds & (chances >= self._level)
        expected = usual[:, None] * np.where(searched, FAINTEST, chances)
        if by_finds:
            finds = (
                (video_id, bout) for video_id, own in self.bouts.items() for bout in own if not bout.by_person
            )
            expected = np.maximum(expected, self._in_clips(finds) * ~clips.watched)
        audit = Audit(replace(clips, expected=expected))
        for round_ in self.rounds:
            audit.add(round_)
        return audit
