"""The pool's clips as arrays, in order of video and time."""

import hashlib
import itertools
import weakref
from collections.abc import Iterable

import numpy as np

from al_core.arrays import Bools, Ints
from nextclip.coordinator.catalogue import Catalogue


class Layout:
    def __init__(self, catalogue: Catalogue) -> None:
        rows = {
            video_id: catalogue.video(video_id) for video_id in {clip.video_id for clip in catalogue.clips}
        }
        self.videos = {id_: row for id_, row in rows.items() if row and not (row.replaced or row.removed)}
        ordered = sorted(
            (clip.video_id, clip.start_frame, place)
            for place, clip in enumerate(catalogue.clips)
            if clip.video_id in self.videos
        )
        self.in_catalogue = np.array([place for _, _, place in ordered], np.intp)
        self.clips = [catalogue.clips[place] for _, _, place in ordered]
        self.ids = np.array([clip.id for clip in self.clips], np.int64)
        self.starts = np.array([clip.start_frame for clip in self.clips], np.int64)
        self.ends = np.array([clip.end_frame for clip in self.clips], np.int64)
        self.seconds = (self.ends - self.starts).astype(np.float64)
        self.keys = self.starts << 24 | self.ends
        self.of_video: dict[str, slice] = {}
        first = 0
        for video_id, own in itertools.groupby(self.clips, lambda clip: clip.video_id):
            places = self.of_video[video_id] = slice(first, first + len(list(own)))
            self.seconds[places] *= self.videos[video_id].seconds / self.videos[video_id].frames
            self.keys[places] ^= int.from_bytes(hashlib.sha256(video_id.encode()).digest()[:8], signed=True)
            first = places.stop
        self._catalogue_size = len(catalogue.clips)

    def overlapping(self, video_id: str, start: int, end: int) -> slice:
        """The clips that hold any of these frames."""
        own = self.of_video[video_id]
        first = own.start + int(self.ends[own].searchsorted(start, "right"))
        return slice(first, max(own.start + int(self.starts[own].searchsorted(end)), first))

    def frames_in(self, places: slice, start: int, end: int) -> Ints:
        return np.asarray(np.minimum(self.ends[places], end) - np.maximum(self.starts[places], start))

    def of_videos(self, video_ids: Iterable[str]) -> Bools:
        chosen = np.zeros(len(self.clips), np.bool_)
        for video_id in self.of_video.keys() & set(video_ids):
            chosen[self.of_video[video_id]] = True
        return chosen

    def as_in_catalogue(self, chosen: Bools) -> Bools:
        wanted = np.zeros(self._catalogue_size, np.bool_)
        wanted[self.in_catalogue[chosen]] = True
        return wanted


_LAYOUTS = weakref.WeakKeyDictionary[Catalogue, Layout]()


def layout_of(catalogue: Catalogue) -> Layout:
    if catalogue not in _LAYOUTS:
        _LAYOUTS[catalogue] = Layout(catalogue)
    return _LAYOUTS[catalogue]
