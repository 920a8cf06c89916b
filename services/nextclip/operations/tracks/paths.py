"""Fills in tracks from their key frames: the box on every frame, and the frame to box next."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlalchemy import Connection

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

        first, video = self.track.info.start_frame, self.track.video
        path = self.estimate.path[action.start_frame - first : action.end_frame - first]
        box = hull(clip_to_picture(path, video.width, video.height))
        return Action(action.start_frame, action.end_frame, box, action.track)


def fill(workspace: Workspace, track: StoredTrack) -> FilledTrack:
    from nextclip.operations.tracks.trackers import estimate

    return FilledTrack(track, estimate(workspace, track))


@contextlib.contextmanager
def writing_with_paths(
    workspace: Workspace, needed: Callable[[Connection], list[StoredTrack]]
) -> Iterator[tuple[Connection, dict[int, FilledTrack]]]:
    """A write transaction, and the paths of the tracks that it needs, as they are within it.

    Tracking takes too long to hold up other writers, so it is done between attempts.
    """
    filled: dict[int, FilledTrack] = {}
    while True:
        with workspace.database.write() as db:
            wanted = needed(db)
            if wanted == [each.track for each in filled.values()]:
                yield db, filled
                return
        filled = {track.info.id: fill(workspace, track) for track in wanted}


@NextFrameRequest.handler
def next_frame(workspace: Workspace, request: NextFrameRequest) -> NextFrame:
    from al_core.tracking.estimate import best_click

    if not request.tracks:
        raise InvalidArgument("Name at least one track to choose a frame for.")
    check_count(len(request.tracks), MOST_TRACKS, "tracks")
    with workspace.database.read() as db:
        stored = [tracks.get(db, track) for track in dict.fromkeys(request.tracks)]
    estimates = [fill(workspace, track).estimate for track in stored]
    share = float(sum(each.doubt.sum() for each in estimates) / sum(len(each.doubt) for each in estimates))
    if (click := best_click(estimates, request.force)) is None:
        return NextFrame(None, None, share)
    info = stored[click[0]].info
    return NextFrame(info.id, info.start_frame + click[1], share)


@GetTrackPathRequest.handler
def get_track_path(workspace: Workspace, request: GetTrackPathRequest) -> TrackPath:
    import numpy as np

    with workspace.database.read() as db:
        track = tracks.get(db, request.track)
    estimate = fill(workspace, track).estimate
    boxes, doubt = np.nan_to_num(estimate.path).ravel().tolist(), estimate.doubt.tolist()
    return TrackPath(
        track.info.start_frame, tuple(boxes), tuple(doubt), estimate.wrong_share, estimate.good_enough
    )


def boxes_of(workspace: Workspace, track_id: int) -> list[Box | None]:
    """One for each frame of the track, from its `start_frame` on."""
    return get_track_path(workspace, GetTrackPathRequest(track_id)).box_list()
