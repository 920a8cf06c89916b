"""Runs one label's detector over the pool."""

import weakref
from dataclasses import replace

import numpy as np

from al_core.arrays import Bools, Floats
from al_core.detector.learned import LearnedDetector
from al_core.selection.pool import Pool
from al_core.selection.scan import clip_chances
from nextclip.coordinator.catalogue import Catalogue
from nextclip.coordinator.detectors import to_detections
from nextclip.coordinator.results.layout import Layout, layout_of
from nextclip.values.detections import Detection

FAINTEST = 0.02
"""Clips and finds with less of a chance are never searched for events."""
UNLIKELY = 0.15
"""Of the clips with less, which seldom give an event, a large pool has only the best searched by default."""

_ALWAYS_SEARCHED = 300  # clips


class Scan:
    """One label's detector on the pool. Clips are in the order of the `Layout`."""

    def __init__(
        self, catalogue: Catalogue, layout: Layout, pool: Pool, detector: LearnedDetector, label: str
    ) -> None:
        self._catalogue, self.detector, self._label = catalogue, detector, label
        self._layout = layout
        searchable = layout.of_videos(filter(catalogue.has_steps, layout.videos))
        wanted = layout.as_in_catalogue(searchable)
        chances = np.zeros(len(wanted))
        if wanted.any():
            chances[wanted] = clip_chances(pool, detector, wanted)
        self.chances: Floats = chances[layout.in_catalogue]
        last_searched = np.sort(self.chances)[::-1][_ALWAYS_SEARCHED:][:1].sum()
        self.usual_level = float(np.clip(last_searched, FAINTEST, UNLIKELY))
        self._finds: dict[tuple[str, float], list[Detection]] = {}

    def in_clips(self, first: int, last: int, least: float = 0.0) -> list[Detection]:
        """The candidates from the start of one clip to the end of another of its video, best first."""
        clips, catalogue = self._layout.clips, self._catalogue
        video_id, start = clips[first].video_id, clips[first].start_tick
        if first == last:
            features = catalogue.pool.clips[int(self._layout.in_catalogue[first])]
        else:
            features = catalogue.stretch(video_id, clips[first].start_frame, clips[last].end_frame)
        found = self.detector.detect(features, least=least) if len(features.steps) else []
        found = [replace(each, path=()) for each in found]  # an event has one box
        return to_detections(found, self._label, catalogue.timeline(video_id), start)

    def in_video(self, video_id: str, level: float) -> list[Detection]:
        """Clips with this chance are searched, with their neighbours, into which an action may run."""
        if (video_id, level) not in self._finds:
            own = self._layout.of_video[video_id]
            likely = self.chances[own] >= level
            runs = self._runs(own, np.convolve(likely, [1, 1, 1])[1:-1] > 0) if likely.any() else []
            self._finds[video_id, level] = [found for run in runs for found in self.in_clips(*run, FAINTEST)]
        return self._finds[video_id, level]

    def _runs(self, own: slice, chosen: Bools) -> list[tuple[int, int]]:
        """A video that is still being indexed has gaps between its clips."""
        joined = chosen[:-1] & chosen[1:] & (self._layout.ends[own][:-1] == self._layout.starts[own][1:])
        firsts = own.start + np.flatnonzero(chosen & ~np.r_[False, joined])
        lasts = own.start + np.flatnonzero(chosen & ~np.r_[joined, False])
        return list(zip(firsts.tolist(), lasts.tolist(), strict=True))


_SCANS = weakref.WeakKeyDictionary[Catalogue, dict[str, Scan]]()


def scan_of(catalogue: Catalogue, pool: Pool, detector: LearnedDetector, label: str) -> Scan:
    """It is kept until the label or the pool changes."""
    scans = _SCANS.setdefault(catalogue, {})
    if label not in scans or scans[label].detector is not detector:
        scans[label] = Scan(weakref.proxy(catalogue), layout_of(catalogue), pool, detector, label)
    return scans[label]
