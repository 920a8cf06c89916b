"""Stores tracks and their key frames. Each change is on disk before it is acknowledged."""

from bisect import bisect
from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import Connection

from al_core.tracking.strategies import STRATEGIES
from nextclip.operations.paging import next_token, page_size, read_token
from nextclip.operations.tracks.changes import actions_using, change_tracks
from nextclip.operations.tracks.checks import (
    check_as_seen,
    check_key_frames,
    check_not_withdrawn,
    check_range,
    check_some_visible,
)
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import sources, track_boxes, tracks
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.store.tables.label_names import spelled
from nextclip.store.tables.tracks import StoredTrack
from nextclip.values.errors import InvalidArgument, NotFound, NotReady, did_you_mean
from nextclip.values.limits import check_name
from nextclip.values.requests.key_frames import (
    CreateTrackRequest,
    GetTrackRequest,
    ListTracksRequest,
    OneTrack,
    RestoreTrackRequest,
    TrackPage,
    UpdateTrackRequest,
    UsedTrack,
    WithdrawTrackRequest,
)
from nextclip.values.tracks import MOST_TRACK_FRAMES, TrackInfo


@CreateTrackRequest.handler
def create_track(workspace: Workspace, request: CreateTrackRequest) -> OneTrack:
    once = IdempotencyKey(request.request_id, request)
    return OneTrack(*change_tracks(workspace, once, lambda db: [store_track(db, request)], moves_boxes=False))


def store_track(db: Connection, request: CreateTrackRequest) -> int:
    """Checks and inserts a new track within the caller's transaction, and returns its id."""
    strategy = request.strategy.strip().lower() or "auto"
    if strategy not in STRATEGIES:
        raise InvalidArgument(
            f"There is no tracking strategy {request.strategy!r}.{did_you_mean(strategy, STRATEGIES)} "
            f"The choices are {', '.join(STRATEGIES)}."
        )
    video = sources.find(db, request.video)
    start, end = request.start_frame or 0, video.frames if request.end_frame is None else request.end_frame
    check_range(start, end, video)
    check_key_frames(request.key_frames, start, end, video)
    check_some_visible(request.key_frames)
    label = spelled(db, request.label)
    annotator = check_name(request.annotator, "annotator")
    track_id = tracks.add(db, video.id, label, (start, end), strategy, annotator)
    tracks.add_key_frames(db, track_id, request.key_frames, annotator)
    return track_id


@UpdateTrackRequest.handler
def update_track(workspace: Workspace, request: UpdateTrackRequest) -> OneTrack:
    def change(db: Connection) -> list[int]:
        stored = tracks.get(db, request.track)
        # An action keeps a withdrawn track, and may still grow.
        if request.key_frames or request.removed_frames or not request.only_grow:
            check_not_withdrawn(stored.info)
        label = stored.info.label
        if request.label is not None:
            label = spelled(db, request.label)
        tracks.describe(db, request.track, label, _new_range(db, stored, request))
        _change_key_frames(db, tracks.get(db, request.track), request)
        return [request.track]

    # What its author has seen is not part of what a request asks, and may differ on a second try.
    once = IdempotencyKey(request.request_id, replace(request, seen=None))
    ranged = (request.start_frame, request.end_frame) != (None, None)
    moves_boxes = ranged or bool(request.key_frames or request.removed_frames)
    return OneTrack(*change_tracks(workspace, once, change, moves_boxes))


def _new_range(db: Connection, stored: StoredTrack, request: UpdateTrackRequest) -> tuple[int, int]:
    info = stored.info
    start = info.start_frame if request.start_frame is None else request.start_frame
    end = info.end_frame if request.end_frame is None else request.end_frame
    if request.only_grow:
        start, end = min(start, info.start_frame), max(end, info.end_frame)
    check_range(start, end, stored.video)
    shrinks = start > info.start_frame or end < info.end_frame
    for action in actions_using(db, stored) if shrinks else []:
        if action.start_frame < start or action.end_frame > end:
            raise NotReady(
                f"The action on frames {action.start_frame}:{action.end_frame} takes its boxes from track "
                f"{info.id}, so the track must cover it. Change that action first."
            )
    return start, end


def _change_key_frames(db: Connection, stored: StoredTrack, request: UpdateTrackRequest) -> None:
    info = stored.info
    check_key_frames(request.key_frames, *info.span, stored.video)
    keys = {key.frame: key for key in info.key_frames}
    touched = {*request.removed_frames, *(key.frame for key in request.key_frames)}
    unchanged = {key.frame for key in request.key_frames if keys.get(key.frame) == key}
    if request.seen is not None:
        check_as_seen(info, request.seen, touched - unchanged)
    for frame in set(request.removed_frames):
        if keys.pop(frame, None) is None:
            raise NotFound(f"Frame {frame} is not a key frame of track {info.id}.")
    keys |= {key.frame: key for key in request.key_frames}
    check_some_visible(list(keys.values()))
    annotator = check_name(request.annotator, "annotator") or info.annotator
    tracks.retire_key_frames(db, info.id, touched)
    tracks.add_key_frames(db, info.id, request.key_frames, annotator)
    _reopen_around(db, stored, touched - unchanged)


def _reopen_around(db: Connection, stored: StoredTrack, frames: Collection[int]) -> None:
    """Gives the stored boxes back to the tracker, from each frame to the nearest boxes that stay."""
    info = stored.info
    if not track_boxes.count(db, info.id, (0, stored.video.frames)):
        return
    staying = [
        -1,
        *(k.frame for k in info.key_frames if k.box and k.frame not in frames),
        stored.video.frames,
    ]
    for after in {bisect(staying, frame) for frame in frames}:
        track_boxes.replace(db, info.id, (staying[after - 1] + 1, staying[after]))


@WithdrawTrackRequest.handler
def withdraw_track(workspace: Workspace, request: WithdrawTrackRequest) -> UsedTrack:
    _set_withdrawn(workspace, request, True)
    return get_track(workspace, GetTrackRequest(request.track))


@RestoreTrackRequest.handler
def restore_track(workspace: Workspace, request: RestoreTrackRequest) -> OneTrack:
    return OneTrack(_set_withdrawn(workspace, request, False))


def _set_withdrawn(
    workspace: Workspace, request: WithdrawTrackRequest | RestoreTrackRequest, withdrawn: bool
) -> TrackInfo:
    def change(db: Connection) -> list[int]:
        tracks.withdraw(db, tracks.get(db, request.track).info.id, withdrawn)
        return [request.track]

    return change_tracks(workspace, IdempotencyKey(request.request_id, request), change, moves_boxes=False)[0]


@GetTrackRequest.handler
def get_track(workspace: Workspace, request: GetTrackRequest) -> UsedTrack:
    with workspace.database.read() as db:
        stored = tracks.get(db, request.track)
        return UsedTrack(stored.info, len(actions_using(db, stored)))


@ListTracksRequest.handler
def list_tracks(workspace: Workspace, request: ListTracksRequest) -> TrackPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, 0)
    found: list[TrackInfo] = []
    room = MOST_TRACK_FRAMES  # key frames, so that a page of imported tracks fits in one message
    with workspace.database.read() as db:
        label, video_id = spelled(db, request.label), request.video and sources.find(db, request.video).id
        during = request.start_frame, request.end_frame
        for track_id in tracks.ids(db, label, video_id, after, size, request.withdrawn, during):
            found.append(tracks.get(db, track_id).info)
            if (room := room - len(found[-1].key_frames)) <= 0:
                size = len(found)
                break
    return TrackPage(tuple(found), next_token(found, size, lambda last: [last.id]))
