"""Keeps the trackers of the tracks being worked on, so that a click costs only the stretch it changes.

An estimate depends on the video's content and on what is stored of its tracks. So whatever is kept here only
saves time, and one store, with one bound on its memory, serves every project of the process.
"""

import functools
import threading
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from al_core.tracking.boxes import Box, KeyFrames, as_boxes, as_path
from al_core.tracking.estimate import Estimate
from al_core.tracking.neighbours import neighbours
from al_core.tracking.passes import Placed
from al_core.tracking.working_scale import ScaledTracker
from nextclip.media.frame_reader import FrameRange
from nextclip.operations.tracks.far_frames import follow_passes
from nextclip.operations.tracks.pictures import reader, reading
from nextclip.operations.tracks.stored_scene import TrackInScene, TrackState
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables.videos import VideoRow
from nextclip.values.tracks import MOST_TRACKS


def _fixed_frames(state: TrackState) -> KeyFrames:
    """All that the tracker may not change, by frame of the track: stored boxes, "gone", and key frames."""
    info = state.track.info
    fixed: dict[int, Box | None] = {}
    for run in state.stored:
        boxes = as_boxes(np.frombuffer(run.boxes, "<f8").reshape(-1, 4))
        fixed.update(enumerate(boxes, run.start - info.start_frame))
    last_box = max(key.frame for key in info.key_frames if key.box)
    gone = min((k.frame for k in info.key_frames if k.gone and k.frame > last_box), default=info.end_frame)
    fixed |= dict.fromkeys(range(gone - info.start_frame, info.end_frame - info.start_frame))
    return fixed | {key.frame - info.start_frame: key.box for key in info.key_frames}


class _Session:
    """One track's tracker, and its last answers."""

    def __init__(self, tracker: ScaledTracker) -> None:
        self._tracker = tracker
        self._lock = threading.Lock()
        self._alone: tuple[TrackState, KeyFrames, Estimate] | None = None
        self._together: tuple[list[Estimate], Estimate] | None = None

    def passes(self, state: TrackState) -> list[Placed]:
        with self._lock:
            if self._alone and self._alone[0] == state and not self._alone[2].pending:
                return []
            start = state.track.info.start_frame
            return [(start, each) for each in self._tracker.passes(_fixed_frames(state))]

    def estimate(self, state: TrackState, others: Sequence[tuple[int, Estimate]], wait: bool) -> Estimate:
        with self._lock:
            if self._alone is None or self._alone[0] != state or self._alone[2].pending:
                keys = _fixed_frames(state)
                self._alone = state, keys, self._tracker.estimate(keys, wait=wait)
            _, keys, alone = self._alone
            if not others:
                return alone
            # Estimates are compared by identity: an unchanged track gives the same object again.
            sources = [alone, *(estimate for _, estimate in others)]
            same = self._together and list(map(id, self._together[0])) == list(map(id, sources))
            if self._together is None or not same or self._together[1].pending:
                around = neighbours(keys, range(*state.track.info.span), others)
                self._together = sources, self._tracker.estimate(keys, around, wait) if around else alone
            return self._together[1]


@functools.lru_cache(maxsize=MOST_TRACKS)
def _session(
    _track_id: int, path: Path, video: VideoRow, span: tuple[int, int], strategy: str, threads: int
) -> _Session:
    def frames_at(size: tuple[int, int]) -> FrameRange:
        return FrameRange(lambda: reader(path, video, size), *span)

    return _Session(ScaledTracker(strategy, frames_at, (video.width, video.height), threads))


@functools.lru_cache(maxsize=MOST_TRACKS // 4)
def _finished(state: TrackState) -> Estimate:
    """The video's file is not needed."""
    fixed = _fixed_frames(state)
    path = as_path(fixed[frame] for frame in range(len(fixed)))
    return Estimate(path, np.zeros(len(path)), -np.ones(len(path)))


def estimates(workspace: Workspace, wanted: Sequence[TrackInScene], quick: bool) -> list[Estimate]:
    """With `quick`, long stretches are left to the background, and guessed until it has followed them."""
    states = {state.track.info.id: state for each in wanted for state in (*each.others, each.own)}
    sessions: dict[int, _Session] = {}
    passes: dict[VideoRow, list[Placed]] = defaultdict(list)
    names = {state.track.video: state.track.info.video for state in states.values()}
    for track_id, state in states.items():
        info, video = state.track
        if not info.finished:
            path, threads = workspace.folder.video_file(video.id), workspace.settings.workers
            sessions[track_id] = _session(track_id, path, video, info.span, info.strategy, threads)
            with reading(info.video):
                passes[video] += sessions[track_id].passes(state)
    for video, of_video in passes.items():
        with reading(names[video]):
            follow_passes(workspace, video, of_video, quick)

    def estimate(state: TrackState, others: Sequence[tuple[int, Estimate]] = ()) -> Estimate:
        info = state.track.info
        with reading(info.video):
            return _finished(state) if info.finished else sessions[info.id].estimate(state, others, not quick)

    alone = {track_id: (state.track.info.start_frame, estimate(state)) for track_id, state in states.items()}
    return [estimate(each.own, [alone[other.track.info.id] for other in each.others]) for each in wanted]
