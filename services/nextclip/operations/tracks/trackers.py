"""Keeps the trackers of the tracks being worked on, so that a click costs only the stretch it changes.

An estimate depends on the video's content and the key frames alone. So whatever is kept here only saves
time, and one store, with one bound on its memory, serves every project of the process.
"""

import functools
import threading
from pathlib import Path

import numpy as np

from al_core.tracking.boxes import KeyFrames, as_row
from al_core.tracking.estimate import Estimate
from al_core.tracking.working_scale import ScaledTracker
from nextclip.media.frame_reader import FrameRange, FrameReader, PictureCache
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables.tracks import StoredTrack
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import UnreadableVideo
from nextclip.values.tracks import MOST_TRACKS

_PICTURES = PictureCache()


class _Session:
    def __init__(
        self, path: Path, video: VideoRow, span: tuple[int, int], strategy: str, threads: int
    ) -> None:
        def frames_at(size: tuple[int, int]) -> FrameRange:
            return FrameRange(lambda: _reader(path, video.id, video.frames, size), *span)

        self._tracker = ScaledTracker(strategy, frames_at, (video.width, video.height), threads)
        self._lock = threading.Lock()
        self._last: tuple[KeyFrames, Estimate] | None = None

    def estimate(self, keys: KeyFrames) -> Estimate:
        with self._lock:
            if self._last is None or self._last[0] != keys:
                self._last = keys, self._tracker.estimate(keys)
            return self._last[1]


@functools.lru_cache(maxsize=4)
def _reader(path: Path, _video_id: str, frames: int, size: tuple[int, int]) -> FrameReader:
    return FrameReader(path, frames, size, _PICTURES)


@functools.lru_cache(maxsize=MOST_TRACKS)
def _session(
    _track_id: int, path: Path, video: VideoRow, span: tuple[int, int], strategy: str, threads: int
) -> _Session:
    return _Session(path, video, span, strategy, threads)


def estimate(workspace: Workspace, track: StoredTrack) -> Estimate:
    info, video = track
    keys = {key.frame - info.start_frame: key.box for key in info.key_frames}
    if len(keys) == info.end_frame - info.start_frame:  # as imported tracks are; the file is not needed
        return Estimate(
            np.array([as_row(box) for box in keys.values()]), np.zeros(len(keys)), -np.ones(len(keys))
        )
    path, span = workspace.folder.video_file(video.id), (info.start_frame, info.end_frame)
    try:
        return _session(info.id, path, video, span, info.strategy, workspace.settings.workers).estimate(keys)
    except UnreadableVideo as error:
        raise UnreadableVideo(f"Cannot track in {info.video}: {error}.") from None
