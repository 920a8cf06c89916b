"""Fills in tracks from their key frames: the box on every frame, and the frame to box next."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from nextclip.operations.tracks.stored_scene import TrackInScene, TrackState, read_scenes, read_state
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import tracks
from nextclip.store.tables.tracks import StoredTrack
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Action, Box
from nextclip.values.limits import check_count
from nextclip.values.requests.paths import GetTrackPathRequest, NextFrameRequest
from nextclip.values.tracks import MOST_TRACKS, NextFrame, TrackPath

if TYPE_CHECKING:  # an annotation without a track should not wait for NumPy and the trackers
    from al_core.tracking.estimate import Estimate


@dataclass(frozen=True)
class FilledTrack:
    track: StoredTrack
    estimate: "Estimate"

    def boxed(self, action: Action) -> Action:
        """The action with the one box that holds the track's boxes over its span, if there are any."""
        from al_core.tracking.boxes import clip_to_picture, hull

        (first, end), video = self.track.info.span, self.track.video
        if action.start_frame < first or action.end_frame > end:  # a replaced answer, and a shortened track
            return action
        path = self.estimate.path[action.start_frame - first : action.end_frame - first]
        box = hull(clip_to_picture(path, video.width, video.height))
        return Action(action.start_frame, action.end_frame, box, action.track)


def _fill(workspace: Workspace, scenes: list[TrackInScene], quick: bool = False) -> list[FilledTrack]:
    from nextclip.operations.tracks.trackers import estimates

    found = estimates(workspace, scenes, quick)
    return [FilledTrack(scene.own.track, estimate) for scene, estimate in zip(scenes, found, strict=True)]


def filled_tracks(workspace: Workspace, ids: Iterable[int], quick: bool = False) -> list[FilledTrack]:
    with workspace.database.read() as db:
        scenes = read_scenes(db, [tracks.get(db, track_id) for track_id in ids])
    return _fill(workspace, scenes, quick)


class _PathsNeeded(Exception):
    """Rolls an attempt back."""


def _content(state: TrackState) -> object:
    """Not the id or the time: a track that an attempt makes has new ones in the next."""
    info = state.track.info
    return state.track.video.id, info.span, info.strategy, info.key_frames, state.stored


@contextlib.contextmanager
def writing_with_paths(
    workspace: Workspace, needed: Callable[[Connection], list[StoredTrack]]
) -> Iterator[tuple[Connection, dict[int, FilledTrack]]]:
    """A write transaction, and the paths of the tracks that it needs, as they are within it.

    Tracking takes too long to hold up other writers, so it is done between attempts. What `needed` writes
    in an attempt that comes to nothing is rolled back.
    """
    scenes: list[TrackInScene] = []
    filled: list[FilledTrack] = []
    while True:
        with contextlib.suppress(_PathsNeeded), workspace.database.write() as db:
            wanted = needed(db)
            if [_content(read_state(db, track)) for track in wanted] != [_content(s.own) for s in scenes]:
                scenes = read_scenes(db, wanted)
                raise _PathsNeeded
            yield db, {t.info.id: FilledTrack(t, f.estimate) for t, f in zip(wanted, filled, strict=True)}
            return
        filled = _fill(workspace, scenes)


@NextFrameRequest.handler
def next_frame(workspace: Workspace, request: NextFrameRequest) -> NextFrame:
    from al_core.tracking.estimate import best_click

    if not request.tracks:
        raise InvalidArgument("Name at least one track to choose a frame for.")
    check_count(len(request.tracks), MOST_TRACKS, "tracks")
    filled = filled_tracks(workspace, dict.fromkeys(request.tracks), quick=not request.wait)
    estimates = [each.estimate for each in filled]
    if any(each.pending for each in estimates) and best_click(estimates) is None:
        return next_frame(
            workspace, replace(request, wait=True)
        )  # to say stop, it must have seen every frame
    share = float(sum(each.doubt.sum() for each in estimates) / sum(len(each.doubt) for each in estimates))
    if (click := best_click(estimates, request.force)) is None:
        return NextFrame(None, None, share)
    info = filled[click[0]].track.info
    return NextFrame(info.id, info.start_frame + click[1], share)


@GetTrackPathRequest.handler
def get_track_path(workspace: Workspace, request: GetTrackPathRequest) -> TrackPath:
    import numpy as np

    (filled,) = filled_tracks(workspace, [request.track], request.quick)
    estimate, (start, end) = filled.estimate, filled.track.info.span
    first = max(request.start_frame or 0, start)
    frames = slice(first - start, max((end if request.end_frame is None else request.end_frame) - start, 0))
    wanted = estimate.next_frame(force=not estimate.pending)
    return TrackPath(
        first,
        tuple(np.nan_to_num(estimate.path[frames]).ravel().tolist()),
        tuple(estimate.doubt[frames].tolist()),
        estimate.wrong_share,
        estimate.good_enough and not estimate.pending,
        None if wanted is None else start + wanted,
        estimate.pending,
    )


def boxes_of(workspace: Workspace, track_id: int) -> list[Box | None]:
    """One for each frame of the track, from its `start_frame` on."""
    return get_track_path(workspace, GetTrackPathRequest(track_id)).box_list()
