"""Stores tracks and their key frames. Each change is on disk before it is acknowledged."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from al_core.tracking.strategies import STRATEGIES
from nextclip.operations.paging import next_token, page_size, read_token
from nextclip.operations.tracks.paths import FilledTrack, writing_with_paths
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import annotations, rankings, sources, tracks, versions
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.store.tables.tracks import StoredTrack
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import InvalidArgument, NotFound, NotReady, OutsideVideo, did_you_mean
from nextclip.values.labels import Box
from nextclip.values.limits import check_count, check_name
from nextclip.values.requests.key_frames import (
    CreateTrackRequest,
    GetTrackRequest,
    ListTracksRequest,
    OneTrack,
    TrackPage,
    UpdateTrackRequest,
    WithdrawTrackRequest,
)
from nextclip.values.tracks import MOST_TRACK_FRAMES, KeyFrame, TrackInfo


@CreateTrackRequest.handler
def create_track(workspace: Workspace, request: CreateTrackRequest) -> OneTrack:
    once = IdempotencyKey(request.request_id, request)
    with workspace.database.write() as db:
        if (track_id := once.earlier_result(db)) is None:
            track_id = store_track(db, request)
            once.remember(db, track_id)
        return OneTrack(tracks.get(db, track_id).info)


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
    if not (0 <= start < video.frames and end <= video.frames):
        raise OutsideVideo(
            f"The frames {start}:{end} are outside the video, whose frames are 0:{video.frames}."
        )
    if end <= start:
        raise InvalidArgument(f"The range {start}:{end} holds no frame.")
    check_count(end - start, MOST_TRACK_FRAMES, "frames in one track")
    _check_key_frames(request.key_frames, start, end, video)
    _check_some_visible(request.key_frames)
    label, annotator = check_name(request.label, "label"), check_name(request.annotator, "annotator")
    track_id = tracks.add(db, video.id, label, (start, end), strategy, annotator)
    tracks.add_key_frames(db, track_id, request.key_frames, annotator)
    return track_id


@UpdateTrackRequest.handler
def update_track(workspace: Workspace, request: UpdateTrackRequest) -> OneTrack:
    once = IdempotencyKey(request.request_id, request)

    def needed_for_actions(db: Connection) -> list[StoredTrack]:
        stored = tracks.get(db, request.track)
        used = not once.earlier_result(db) and annotations.using_track(db, stored.video.id, request.track)
        return [_changed(stored, request)] if used else []

    with writing_with_paths(workspace, needed_for_actions) as (db, paths):
        stored = tracks.get(db, request.track)
        if once.earlier_result(db):
            return OneTrack(stored.info)
        changed = _changed(stored, request)
        annotator = check_name(request.annotator, "annotator") or stored.info.annotator
        tracks.retire_key_frames(
            db, request.track, {*request.removed_frames, *(k.frame for k in request.key_frames)}
        )
        tracks.add_key_frames(db, request.track, request.key_frames, annotator)
        if paths:
            _rebox_actions(db, paths[request.track])
        once.remember(db, request.track)
    workspace.jobs_added()
    return OneTrack(changed.info)


@WithdrawTrackRequest.handler
def withdraw_track(workspace: Workspace, request: WithdrawTrackRequest) -> OneTrack:
    once = IdempotencyKey(request.request_id, request)
    with workspace.database.write() as db:
        info = tracks.get(db, request.track).info
        if not once.earlier_result(db):
            tracks.withdraw(db, request.track)
            once.remember(db, request.track)
    return OneTrack(replace(info, withdrawn=True))


@GetTrackRequest.handler
def get_track(workspace: Workspace, request: GetTrackRequest) -> OneTrack:
    with workspace.database.read() as db:
        return OneTrack(tracks.get(db, request.track).info)


@ListTracksRequest.handler
def list_tracks(workspace: Workspace, request: ListTracksRequest) -> TrackPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, 0)
    found: list[TrackInfo] = []
    room = MOST_TRACK_FRAMES  # key frames, so that a page of imported tracks fits in one message
    with workspace.database.read() as db:
        video_id = request.video and sources.find(db, request.video).id
        for track_id in tracks.ids(db, request.label.strip(), video_id, after, size):
            found.append(tracks.get(db, track_id).info)
            if (room := room - len(found[-1].key_frames)) <= 0:
                size = len(found)
                break
    return TrackPage(tuple(found), next_token(found, size, lambda last: [last.id]))


def _changed(stored: StoredTrack, request: UpdateTrackRequest) -> StoredTrack:
    """The track as the request would leave it, provided that it may."""
    info = stored.info
    if info.withdrawn:
        raise NotReady(f"Track {info.id} has been withdrawn.")
    _check_key_frames(request.key_frames, info.start_frame, info.end_frame, stored.video)
    keys = {key.frame: key for key in info.key_frames}
    for frame in set(request.removed_frames):
        if keys.pop(frame, None) is None:
            raise NotFound(f"Frame {frame} is not a key frame of track {info.id}.")
    keys |= {key.frame: key for key in request.key_frames}
    ordered = tuple(keys[frame] for frame in sorted(keys))
    _check_some_visible(ordered)
    return stored._replace(info=replace(info, key_frames=ordered))


def _rebox_actions(db: Connection, filled: FilledTrack) -> None:
    """Keeps the boxes of the actions that use a track in step with it."""
    track, labels = filled.track, set()
    for annotation_id, actions in annotations.using_track(db, track.video.id, track.info.id).items():
        reboxed = tuple(
            filled.boxed(action) if action.track == track.info.id else action for action in actions
        )
        if reboxed != actions:
            labels.add(annotations.rebox(db, annotation_id, reboxed))
    if labels:
        versions.labels_changed(db, labels)
        rankings.ask_for_stale(db, labels)


def _check_key_frames(keys: Sequence[KeyFrame], start: int, end: int, video: VideoRow) -> None:
    for frame, times in Counter(key.frame for key in keys).items():
        if not start <= frame < end:
            whole = "video" if (start, end) == (0, video.frames) else "track"
            raise OutsideVideo(
                f"Frame {frame} is outside the {whole}, whose frames are {start} to {end - 1}."
            )
        if times > 1:
            raise InvalidArgument(f"Frame {frame} is given {times} boxes. A track has one on each frame.")
    picture = f"{video.width}x{video.height} picture"
    for key in keys:
        if key.box is None:
            continue
        x, y, w, h = Box.of(key.box)
        if x >= video.width or y >= video.height or x + w <= 0 or y + h <= 0:
            raise OutsideVideo(
                f"The box {key.box} on frame {key.frame} is outside the {picture}. "
                "A box is (x, y, w, h) in pixels; give None for an object that is not visible."
            )
        if max(w, h) <= 1 or max(w / video.width, h / video.height) > 10:
            raise InvalidArgument(
                f"The box {key.box} on frame {key.frame} does not fit the {picture}. "
                "A box is (x, y, w, h) in pixels, not in shares of the picture or other units."
            )


def _check_some_visible(keys: Sequence[KeyFrame]) -> None:
    if not any(key.box for key in keys):
        raise InvalidArgument("A track needs at least one key frame on which the object is visible.")
