"""Finishes, splits and joins tracks."""

from dataclasses import replace

import numpy as np
from sqlalchemy import Connection

from al_core.tracking.boxes import RIGHT_OVERLAP, as_row, overlap, visible
from nextclip.operations.tracks.changes import actions_using, change_tracks, hand_over_actions
from nextclip.operations.tracks.checks import check_as_seen, check_not_withdrawn, check_range
from nextclip.operations.tracks.paths import FilledTrack, filled_tracks
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import track_boxes, tracks
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.store.tables.track_boxes import BoxRun
from nextclip.store.tables.tracks import StoredTrack
from nextclip.values.errors import InvalidArgument, NotReady, OutsideVideo
from nextclip.values.labels import Box
from nextclip.values.requests.key_frames import OneTrack
from nextclip.values.requests.track_edits import (
    FinishTrackRequest,
    JoinTracksRequest,
    ReopenTrackRequest,
    SplitTrackRequest,
    TwoTracks,
)
from nextclip.values.tracks import KeyFrame, SeenKeyFrames

TRACKER = "tracker"
"""The annotator of a key frame that no person drew."""


def _live(db: Connection, track_id: int) -> StoredTrack:
    stored = tracks.get(db, track_id)
    check_not_withdrawn(stored.info)
    return stored


@FinishTrackRequest.handler
def finish_track(workspace: Workspace, request: FinishTrackRequest) -> OneTrack:
    (filled,) = filled_tracks(workspace, [request.track])
    followed = filled.track.info

    def change(db: Connection) -> list[int]:
        info = _live(db, request.track).info
        for seen in filter(None, [SeenKeyFrames(followed.key_frames), request.seen]):
            check_as_seen(info, seen, {key.frame for key in (*info.key_frames, *seen.key_frames)})
        run = BoxRun(followed.start_frame, filled.estimate.path.astype("<f8").tobytes())
        track_boxes.replace(db, info.id, followed.span, (run,))
        return [info.id]

    once = IdempotencyKey(request.request_id, replace(request, seen=None))
    return OneTrack(*change_tracks(workspace, once, change))


@ReopenTrackRequest.handler
def reopen_track(workspace: Workspace, request: ReopenTrackRequest) -> OneTrack:
    def change(db: Connection) -> list[int]:
        track_boxes.replace(db, request.track, (0, _live(db, request.track).video.frames))
        return [request.track]

    return OneTrack(*change_tracks(workspace, IdempotencyKey(request.request_id, request), change))


@SplitTrackRequest.handler
def split_track(workspace: Workspace, request: SplitTrackRequest) -> TwoTracks:
    (filled,), cut = filled_tracks(workspace, [request.track]), request.frame

    def change(db: Connection) -> list[int]:
        stored = _live(db, request.track)
        info, later = stored.info, (cut, stored.video.frames)
        _check_cut(db, stored, cut)
        rest = tracks.add(
            db, stored.video.id, info.label, (cut, info.end_frame), info.strategy, info.annotator
        )
        tracks.copy_key_frames(db, info.id, rest, later)
        tracks.retire_outside(db, info.id, (0, cut))
        track_boxes.replace(db, rest, later, track_boxes.read(db, info.id, later))
        track_boxes.replace(db, info.id, later)
        tracks.describe(db, info.id, info.label, (info.start_frame, cut))
        hand_over_actions(db, stored, rest, cut)
        for part in (info.id, rest):
            _give_a_box(db, part, filled, cut)
        return [info.id, rest]

    return TwoTracks(*change_tracks(workspace, IdempotencyKey(request.request_id, request), change))


def _check_cut(db: Connection, stored: StoredTrack, cut: int) -> None:
    info = stored.info
    if not info.start_frame < cut < info.end_frame:
        raise OutsideVideo(
            f"Track {info.id} cannot be split at frame {cut}: each part needs some of its frames, "
            f"which are {info.start_frame}:{info.end_frame}."
        )
    for action in actions_using(db, stored):
        if action.start_frame < cut < action.end_frame:
            raise NotReady(
                f"The action on frames {action.start_frame}:{action.end_frame} takes its boxes from track "
                f"{info.id}, and frame {cut} lies within it. Change that action first."
            )


def _give_a_box(db: Connection, part: int, whole: FilledTrack, cut: int) -> None:
    """A part with no box of its own starts from the whole track's box that is nearest to the cut."""
    info, first = tracks.get(db, part).info, whole.track.info.start_frame
    if any(key.box for key in info.key_frames):
        return
    shown = first + np.flatnonzero(visible(whole.estimate.path))
    shown = shown[(info.start_frame <= shown) & (shown < info.end_frame)]
    if not len(shown):
        raise NotReady(
            f"The object is not visible on frames {info.start_frame}:{info.end_frame}, so they make no "
            "track. Shorten the track instead."
        )
    frame = int(shown[abs(shown - cut).argmin()])
    tracks.retire_key_frames(db, part, [frame])
    box = Box(*whole.estimate.path[frame - first].tolist())
    tracks.add_key_frames(db, part, [KeyFrame(frame, box)], TRACKER)


@JoinTracksRequest.handler
def join_tracks(workspace: Workspace, request: JoinTracksRequest) -> OneTrack:
    def change(db: Connection) -> list[int]:
        first, second = _live(db, request.track), _live(db, request.other)
        _check_one_object(first, second)
        kept, other = first.info, second.info
        starts, ends = zip(kept.span, other.span, strict=True)
        check_range(min(starts), max(ends), first.video)
        tracks.retire_outside(db, kept.id, kept.span)
        boxed = {key.frame for key in other.key_frames if key.box}
        tracks.retire_key_frames(db, kept.id, boxed & {key.frame for key in kept.key_frames if not key.box})
        tracks.copy_key_frames(db, other.id, kept.id, other.span)
        runs = (*track_boxes.read(db, kept.id, kept.span), *track_boxes.read(db, other.id, other.span))
        if max(starts) < min(ends):  # two opinions of the frames that both cover, so the tracker decides
            sides = (0, max(starts)), (min(ends), max(ends))
            runs = tuple(run.within(*side) for run in runs for side in sides)
        track_boxes.replace(db, kept.id, (0, first.video.frames), runs)
        tracks.describe(db, kept.id, kept.label or other.label, (min(starts), max(ends)))
        hand_over_actions(db, second, kept.id)
        tracks.withdraw(db, other.id)
        return [kept.id]

    return OneTrack(*change_tracks(workspace, IdempotencyKey(request.request_id, request), change))


def _check_one_object(first: StoredTrack, second: StoredTrack) -> None:
    names = f"Tracks {first.info.id} and {second.info.id}"
    if first.info.id == second.info.id:
        raise InvalidArgument(f"Track {first.info.id} cannot be joined to itself.")
    if first.video.id != second.video.id:
        raise InvalidArgument(f"{names} are in different videos.")
    boxes = {key.frame: as_row(key.box) for key in first.info.key_frames if key.box}
    for key in second.info.key_frames:
        if key.box and key.frame in boxes and overlap(boxes[key.frame], as_row(key.box)) < RIGHT_OVERLAP:
            raise NotReady(f"{names} have different boxes on frame {key.frame}. Remove the wrong one first.")
