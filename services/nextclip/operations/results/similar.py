"""Hands out the clips that look most like one that the user points to."""

import numpy as np
from sqlalchemy import Connection

from al_core.selection.round import Pick
from al_core.selection.similar import most_like
from nextclip.coordinator.ranker import with_suggestions
from nextclip.indexing.step_streams import catch_up
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import progress, sources, tasks, versions
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.values.errors import NotReady, OutsideVideo, PoolExhausted
from nextclip.values.limits import check_name, check_selection
from nextclip.values.requests.selection import Tasks
from nextclip.values.requests.similar import SelectSimilarRequest


@SelectSimilarRequest.handler
def select_similar(workspace: Workspace, request: SelectSimilarRequest) -> Tasks:
    labels, count = check_selection(request.labels, request.count)
    annotator, once = check_name(request.annotator, "annotator"), IdempotencyKey(request.request_id, request)
    catch_up(workspace)
    with workspace.database.read() as db:
        video, catalogue = sources.find(db, request.video), workspace.catalogues.current(db)
        name, version = sources.name_of(db, video.id), versions.state(db).version
        free = _free_clips(db, labels)
        detectors = {label: detector for label in labels if (detector := catalogue.detector(db, label))}
    start, end = request.start_frame or 0, video.frames if request.end_frame is None else request.end_frame
    if not 0 <= start < end <= video.frames:
        raise OutsideVideo(f"Frames {start}:{end} do not lie in {name!r}, which has {video.frames}.")
    if not catalogue.has_steps(video.id):
        raise NotReady(f"{name!r} is not indexed yet. Add it again.")
    example = catalogue.features(video.id).between(*catalogue.timeline(video.id).to_ticks(start, end))
    wanted = np.array(
        [
            clip.id in free
            and not (clip.video_id == video.id and clip.start_frame < end and start < clip.end_frame)
            for clip in catalogue.clips
        ]
    )
    reason = f"This clip is among the most like frames {start}:{end} of {name}."
    # Some spare picks, since others may lease clips meanwhile.
    picks = [Pick(clip, reason) for clip in most_like(catalogue.pool, example, wanted, 2 * count + 8)]
    ranked = with_suggestions(catalogue, picks, detectors)
    with workspace.database.write(durable=False) as db:
        ids = once.earlier_result(db)
        if not ids:
            versions.create_labels(db, labels)
            free = _free_clips(db, labels)
            chosen = [clip for clip in ranked if clip.clip_id in free][:count]
            if not chosen:
                raise PoolExhausted("Every other clip is labelled, skipped or leased.")
            ids = tasks.lease(db, chosen, labels, annotator, workspace.settings.lease_seconds, version, 0)
            once.remember(db, ids)
        return Tasks(tuple(tasks.get(db, task_id).task for task_id in ids))


def _free_clips(db: Connection, labels: list[str]) -> set[int]:
    unlabelled = {clip for label in labels for clip in progress.unlabelled_clips(db, label)}
    return unlabelled.difference(progress.leased_clips(db))
