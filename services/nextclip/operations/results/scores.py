"""What the detector sees in the project's own clips. Nothing here leases or changes anything."""

import numpy as np

from al_core.arrays import Floats
from al_core.features.step_values import STEP_TICKS
from al_core.selection.similar import most_like
from al_core.selection.variance_lookahead import best_windows
from nextclip.coordinator.detectors import to_detections
from nextclip.coordinator.ranker import label_state
from nextclip.runtime.workspace import Workspace
from nextclip.values.detections import Detection
from nextclip.values.errors import NotFound


def score_curve(
    workspace: Workspace, video_id: str, label: str, start_frame: int, end_frame: int
) -> Floats | None:
    """For each frame, the score of the best candidate that covers it; None without a detector."""
    with workspace.database.read() as db:
        catalogue = workspace.catalogues.current(db)
        detector = catalogue.detector(db, label) if catalogue.has_steps(video_id) else None
    if detector is None:
        return None
    steps = catalogue.timeline(video_id).ticks[start_frame:end_frame] // STEP_TICKS
    return np.asarray(detector.step_scores(catalogue.features(video_id)).take(steps, mode="clip"))


def best_finds(workspace: Workspace, label: str, count: int) -> list[tuple[str, Detection]]:
    """The video's id and best detection of the likeliest unlabelled clips, best first."""
    with workspace.database.read() as db:
        catalogue = workspace.catalogues.current(db)
        detector = catalogue.detector(db, label)
        if detector is None:
            return []
        unlabelled = label_state(db, catalogue, label).unlabelled
    found = best_windows(catalogue.pool, detector.model, unlabelled)
    finds = []
    for index in found.clips[np.argsort(-found.scores, kind="stable")[:count]].tolist():
        clip = catalogue.clips[index]
        if catalogue.has_steps(clip.video_id):
            best = detector.detect(catalogue.pool.clips[index])[:1]
            (detection,) = to_detections(best, label, catalogue.timeline(clip.video_id), clip.start_tick)
            finds.append((clip.video_id, detection))
    return finds


def similar_clips(workspace: Workspace, clip_id: int, count: int) -> list[int]:
    """The ids of the clips most like this one, labelled or not."""
    with workspace.database.read() as db:
        catalogue = workspace.catalogues.current(db)
    others = np.array([clip.id != clip_id for clip in catalogue.clips], np.bool_)
    if others.all():
        raise NotFound(f"The project has no clip {clip_id}.")
    example = catalogue.pool.clips[int(others.argmin())]
    return [catalogue.clips[index].id for index in most_like(catalogue.pool, example, others, count)]
