"""The detector's best finds in footage that nobody has watched."""

import numpy as np

from nextclip.coordinator.results.tally import Tally
from nextclip.operations.labels.label_names import asked_labels
from nextclip.operations.labels.pool_clips import described
from nextclip.operations.results.folders import videos_under
from nextclip.operations.results.search import wanted_count
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import clip_lists, progress
from nextclip.values.detections import Detection
from nextclip.values.limits import check_label
from nextclip.values.requests.finds import Find, Finds, ListFindsRequest

_USUAL_COUNT = 24
_WORTH_SHOWING = 0.1  # but a clip's best find is always shown


@ListFindsRequest.handler
def list_finds(workspace: Workspace, request: ListFindsRequest) -> Finds:
    count = wanted_count(request.count, _USUAL_COUNT)
    with workspace.database.read() as db:
        (label,) = asked_labels(db, [check_label(request.label)])
        tally = Tally(db, workspace.catalogues.current(db), label)
        layout = tally.layout
        searchable = filter(tally.catalogue.has_steps, videos_under(db, request.folder, layout.videos))
        free = (
            tally.unlabelled & layout.of_videos(searchable) & ~np.isin(layout.ids, progress.leased_clips(db))
        )
    if (scan := tally.scan) is None:
        return Finds((), tally.version)
    found: dict[int, tuple[Detection, ...]] = {}
    untouched = 0  # a partly watched clip may owe its chance to an action that is marked already
    for place in np.flatnonzero(free)[np.argsort(-scan.chances[free], kind="stable")].tolist():
        if fresh := _unwatched(tally, layout.clips[place].video_id, scan.in_clips(place, place)):
            found[layout.clips[place].id] = fresh
            untouched += not tally.watched_share[place]
        if untouched == count:
            break
    best = sorted(found, key=lambda clip_id: -found[clip_id][0].score)[:count]
    with workspace.database.read() as db:
        clips = described(db, clip_lists.with_ids(db, best))
    return Finds(tuple(Find(clip, found[clip.id]) for clip in clips), tally.version)


def _unwatched(tally: Tally, video_id: str, finds: list[Detection]) -> tuple[Detection, ...]:
    bouts = sorted(
        (bout for bout in tally.joined(video_id, finds) if not bout.by_person), key=lambda bout: -bout.score
    )
    shown = bouts[:1] + [bout for bout in bouts[1:] if bout.score >= _WORTH_SHOWING]
    return tuple(Detection(tally.label, bout.start, bout.end, bout.box, bout.score) for bout in shown)
