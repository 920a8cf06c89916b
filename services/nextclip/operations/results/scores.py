"""The detector's scores through a video of the project."""

import numpy as np

from al_core.features.step_values import STEP_TICKS
from nextclip.operations.results.search import span_in
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import sources
from nextclip.values.errors import InvalidArgument
from nextclip.values.limits import MOST_LABELS, check_count
from nextclip.values.requests.scores import Curve, Curves, GetScoresRequest

_MOST_POINTS = 10_000
_CONTEXT = 300  # ticks either side of the span, as an action may begin or end there


@GetScoresRequest.handler
def get_scores(workspace: Workspace, request: GetScoresRequest) -> Curves:
    check_count(len(request.labels), MOST_LABELS, "labels")
    check_count(request.points, _MOST_POINTS, "points")
    if request.points < 0:
        raise InvalidArgument(f"The number of points cannot be negative, as {request.points} is.")
    with workspace.database.read() as db:
        video, catalogue = sources.find(db, request.video), workspace.catalogues.current(db)
        start, end = span_in(video.frames, request.start_frame, request.end_frame)
        labels = request.labels if catalogue.has_steps(video.id) else ()
        detectors = {label: detector for label in labels if (detector := catalogue.detector(db, label))}
    if not detectors:
        return Curves(())
    ticks, whole = catalogue.timeline(video.id).ticks[start:end], catalogue.features(video.id)
    first = max(int(ticks[0]) - _CONTEXT, 0) // STEP_TICKS * STEP_TICKS
    features = whole.between(first, min(int(ticks[-1]) + _CONTEXT, whole.length))
    parts = np.linspace(0, end - start, min(request.points or _MOST_POINTS, end - start), endpoint=False)
    curves = []
    for label, detector in detectors.items():
        scores = detector.step_scores(features).take((ticks - first) // STEP_TICKS, mode="clip")
        # A long window takes its score from an action within it, so only the detector's finds set the height.
        ceiling = np.zeros(features.length)
        for found in reversed(detector.detect(features, actors=False)):
            ceiling[found.volume.start : found.volume.end] = found.score
        scores = np.minimum(scores, ceiling.take(ticks - first, mode="clip"))
        highest = np.maximum.reduceat(scores, parts.astype(np.intp))
        curves.append(Curve(label, tuple(highest.astype(np.float64).round(3).tolist())))
    return Curves(tuple(curves))
