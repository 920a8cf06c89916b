"""Keeps videos from training the detector."""

from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import clip_lists, held_out, rankings, sources, versions
from nextclip.values.limits import MOST_FILES, check_count
from nextclip.values.requests.hold_out import HeldOut, HoldOutRequest


@HoldOutRequest.handler
def hold_out(workspace: Workspace, request: HoldOutRequest) -> HeldOut:
    check_count(len(request.videos), MOST_FILES, "videos")
    with workspace.database.write() as db:
        before, change = held_out.video_ids(db), held_out.release if request.release else held_out.hold
        change(db, [video.id for video in sources.find_all(db, request.videos)])
        if (after := held_out.video_ids(db)) != before:
            versions.labels_changed(db, versions.label_names(db))
            rankings.ask_for_stale(db)
        names = clip_lists.names(db, after)
    workspace.jobs_added()
    return HeldOut(tuple(sorted(names.values())))
