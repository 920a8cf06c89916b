"""Makes a change to tracks once, and keeps the actions that use them in step, in one transaction."""

from collections.abc import Callable

from sqlalchemy import Connection

from nextclip.operations.tracks.paths import writing_with_paths
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import annotations, clip_lists, rankings, tracks, versions
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.store.tables.tracks import StoredTrack
from nextclip.values.labels import Action
from nextclip.values.tracks import TrackInfo


def change_tracks(
    workspace: Workspace,
    once: IdempotencyKey,
    change: Callable[[Connection], list[int]],
    moves_boxes: bool = True,
) -> list[TrackInfo]:
    """`change` returns the ids of the tracks that it changed. It may be rolled back and called again."""
    changed: list[StoredTrack] = []

    def attempt(db: Connection) -> list[StoredTrack]:
        earlier = once.earlier_result(db)
        changed[:] = [tracks.get(db, track_id) for track_id in earlier or change(db)]
        if earlier:
            return []
        once.remember(db, [track.info.id for track in changed])
        return [track for track in changed if moves_boxes and _answers_using(db, track)]

    with writing_with_paths(workspace, attempt) as (db, paths):
        for filled in paths.values():
            _rewrite_actions(db, filled.track, filled.boxed)
    workspace.jobs_added()
    return [track.info for track in changed]


def actions_using(db: Connection, track: StoredTrack) -> list[Action]:
    """Those that stand today, not those that later answers have replaced."""
    stretches = clip_lists.stretches_of(db, [track.video.id])[track.video.id]
    return [a for stretch in stretches for a in stretch.viewing.actions if a.track == track.info.id]


def hand_over_actions(db: Connection, track: StoredTrack, heir: int, from_frame: int = 0) -> None:
    """The actions that start at `from_frame` or later take their boxes from another track."""

    def handed(action: Action) -> Action:
        return Action(action.start_frame, action.end_frame, action.box, heir)

    _rewrite_actions(db, track, lambda action: handed(action) if action.start_frame >= from_frame else action)


def _answers_using(db: Connection, track: StoredTrack) -> dict[int, tuple[Action, ...]]:
    """Withdrawn answers too, so that they are right if they are restored."""
    return annotations.using_track(db, track.video.id, track.info.id, withdrawn_too=True)


def _rewrite_actions(db: Connection, track: StoredTrack, rewrite: Callable[[Action], Action]) -> None:
    labels = set()
    for annotation_id, actions in _answers_using(db, track).items():
        rewritten = tuple(rewrite(action) if action.track == track.info.id else action for action in actions)
        if rewritten != actions:
            labels.add(annotations.rebox(db, annotation_id, rewritten))
    if labels:
        versions.labels_changed(db, labels)
        rankings.ask_for_stale(db, labels)
