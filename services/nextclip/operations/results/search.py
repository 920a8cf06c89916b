"""Finds spans by words or by example. It leases nothing and makes no label."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy import Connection

from al_core.arrays import Bools, Floats
from al_core.examples import Features
from al_core.selection.similar import best_matches
from nextclip.coordinator.catalogue import Catalogue
from nextclip.coordinator.detectors import to_detections
from nextclip.coordinator.results.layout import layout_of
from nextclip.indexing.step_streams import recipe_in_force
from nextclip.operations.results.folders import videos_under
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import clip_lists, sources
from nextclip.values.errors import InvalidArgument, NotReady, OutsideVideo
from nextclip.values.events import Match
from nextclip.values.limits import MOST_TASKS, check_count, check_name
from nextclip.values.requests.search import Matches, SearchRequest

_USUAL_COUNT = 20


@dataclass(frozen=True)
class Example:
    features: Features
    clips: Bools
    """The catalogue's clips that it lies in."""
    description: str


def example_of(
    db: Connection, catalogue: Catalogue, video: str, start: int | None, end: int | None
) -> Example:
    row = sources.find(db, video)
    name, (start, end) = sources.name_of(db, row.id), span_in(row.frames, start, end)
    if not catalogue.has_steps(row.id):
        raise NotReady(f"{name!r} is not indexed yet. Add it again.")
    own = [c.video_id == row.id and c.start_frame < end and start < c.end_frame for c in catalogue.clips]
    return Example(
        catalogue.stretch(row.id, start, end), np.array(own, np.bool_), f"frames {start}:{end} of {name}"
    )


def span_in(frames: int, start: int | None, end: int | None) -> tuple[int, int]:
    start, end = start or 0, frames if end is None else end
    if not 0 <= start < end <= frames:
        raise OutsideVideo(f"Frames {start}:{end} do not lie in the video, which has {frames}.")
    return start, end


def wanted_count(count: int | None, usual: int) -> int:
    if count is not None and count < 1:
        raise InvalidArgument(f"The count must be at least 1, not {count}.")
    check_count(count or usual, MOST_TASKS, "results at once")
    return count or usual


@SearchRequest.handler
def search(workspace: Workspace, request: SearchRequest) -> Matches:
    text, count = check_name(request.text, "search"), wanted_count(request.count, _USUAL_COUNT)
    if bool(text) == bool(request.video):
        raise InvalidArgument("Give either some words to look for, or a video that holds an example.")
    with workspace.database.read() as db:
        catalogue = workspace.catalogues.current(db)
        layout = layout_of(catalogue)
        searchable = filter(catalogue.has_steps, videos_under(db, request.folder, layout.videos))
        wanted = layout.as_in_catalogue(layout.of_videos(searchable))
        example = (
            None if text else example_of(db, catalogue, request.video, request.start_frame, request.end_frame)
        )
    if not catalogue.clips:
        raise NotReady("The project has no clips yet. Add some videos first.")
    if example:
        best = best_matches(catalogue.pool, example.features, wanted & ~example.clips, count)
    else:
        best = best_matches(catalogue.pool, _meaning(workspace, text), wanted, count)
    with workspace.database.read() as db:
        names = clip_lists.names(db, (catalogue.clips[place].video_id for place, _ in best))
    matches = []
    for place, found in best:
        clip = catalogue.clips[place]
        timeline = catalogue.timeline(clip.video_id)
        (span,) = to_detections([found], "", timeline, clip.start_tick)
        frames = span.start_frame, span.end_frame
        seconds = float(timeline.seconds[span.start_frame]), float(timeline.seconds[span.end_frame])
        video = names[clip.video_id], clip.video_id, timeline.width, timeline.height
        matches.append(Match(*video, *frames, *seconds, span.box, span.score))
    return Matches(tuple(matches))


def _meaning(workspace: Workspace, text: str) -> Floats:
    model = recipe_in_force(workspace).model
    if (meaning := model.meaning(text) if model else None) is None:
        raise NotReady(
            "This project has no appearance model that reads words. Search by example, or choose a model "
            "with `nextclip add --model`."
        )
    return meaning
