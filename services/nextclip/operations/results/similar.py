"""Hands out the clips that look most like one that the user points to."""

import numpy as np

from al_core.selection.round import Pick
from al_core.selection.similar import most_like
from nextclip.coordinator.ranker import with_suggestions
from nextclip.coordinator.results.layout import layout_of
from nextclip.operations.results.direct_selection import Order
from nextclip.operations.results.search import example_of
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import versions
from nextclip.values.errors import NotFound, PoolExhausted
from nextclip.values.requests.selection import Tasks
from nextclip.values.requests.similar import SelectSimilarRequest


@SelectSimilarRequest.handler
def select_similar(workspace: Workspace, request: SelectSimilarRequest) -> Tasks:
    order = Order.of(workspace, request)
    with workspace.database.read() as db:
        catalogue, version, free = (
            workspace.catalogues.current(db),
            versions.state(db).version,
            order.free_clips(db),
        )
        example = example_of(db, catalogue, request.video, request.start_frame, request.end_frame)
        detectors = {label: detector for label in order.labels if (detector := catalogue.detector(db, label))}
    wanted = np.isin([clip.id for clip in catalogue.clips], list(free)) & ~example.clips
    reason = f"This clip is among the most like {example.description}."
    # Some spare picks, since others may lease clips meanwhile.
    picks = [
        Pick(clip, reason)
        for clip in most_like(catalogue.pool, example.features, wanted, 2 * order.count + 8)
    ]
    leased = order.lease(workspace, with_suggestions(catalogue, picks, detectors), version, "similar")
    if not leased.tasks:
        raise PoolExhausted("Every other clip is labelled, skipped or leased.")
    return leased


def similar_clips(workspace: Workspace, clip_id: int, count: int) -> list[int]:
    """The ids of the clips most like this one, labelled or not."""
    with workspace.database.read() as db:
        catalogue = workspace.catalogues.current(db)
    itself = np.array([clip.id == clip_id for clip in catalogue.clips], np.bool_)
    if not itself.any():
        raise NotFound(f"The project has no clip {clip_id}.")
    layout = layout_of(catalogue)
    others = layout.as_in_catalogue(layout.ids != clip_id)
    example = catalogue.pool.clips[int(itself.argmax())]
    return [catalogue.clips[index].id for index in most_like(catalogue.pool, example, others, count)]
