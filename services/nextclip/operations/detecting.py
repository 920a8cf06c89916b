"""Finds a label's actions in a whole video, which need not be in the project."""

import math

import numpy as np

from al_core.examples import Features
from al_core.features.interest_points import InterestPoints
from al_core.features.working_scale import working_size
from nextclip.coordinator.catalogue import Catalogue
from nextclip.coordinator.detectors import to_detections, train_detector
from nextclip.media.analysis import analyse
from nextclip.model.errors import InvalidArgument, NotReady
from nextclip.model.limits import MOST_DETECTIONS, check_count
from nextclip.model.requests import Detections, DetectRequest
from nextclip.model.timeline import Timeline
from nextclip.operations.listing import known_label
from nextclip.operations.workspace import Workspace
from nextclip.store import sources

_FRAMES_PER_DETECTION = 100  # without a limit, a long video may return this many more than a short one
_FEWEST_DETECTIONS = 10


def detect(workspace: Workspace, request: DetectRequest) -> Detections:
    if request.limit is not None and request.limit < 1:
        raise InvalidArgument(f"The limit must be at least 1, not {request.limit}.")
    check_count(request.limit or 0, MOST_DETECTIONS, "detections")
    if math.isnan(request.min_score):
        raise InvalidArgument("The least score is not a number.")
    with workspace.database.read() as db:
        label = known_label(db, request.label)
        catalogue = workspace.catalogues.current(db)
        examples = catalogue.examples(db, label)
        sent = request.video in workspace.offered or workspace.folder.uploads.find(request.video)
        video_id = request.video if sent else sources.find(db, request.video).id
    if not any(example.actions for example in examples):
        raise NotReady(f"{label!r} has no example to learn from yet. Annotate at least one action first.")
    if catalogue.video(video_id):
        features, timeline = catalogue.features(video_id), catalogue.timeline(video_id)
    else:
        features, timeline = _analyse(workspace, catalogue, video_id)
    limit = request.limit or min(
        max(timeline.frames // _FRAMES_PER_DETECTION, _FEWEST_DETECTIONS), MOST_DETECTIONS
    )
    found = [found for found in train_detector(examples).detect(features) if found.score >= request.min_score]
    return Detections(tuple(to_detections(found[:limit], label, timeline)))


def _analyse(workspace: Workspace, catalogue: Catalogue, video_id: str) -> tuple[Features, Timeline]:
    vocabulary = workspace.folder.streams.vocabulary(catalogue.state.vocabulary)
    points, words = [], []

    def keep(found: InterestPoints, _: float) -> None:
        workspace.check_open()
        points.append(found.points)
        words.append(vocabulary.words(found))

    path = workspace.offered.get(video_id) or workspace.folder.video_file(video_id)
    timeline = analyse(path, keep, workspace.settings.workers).timeline
    size = working_size(timeline.width, timeline.height)
    return Features(*size, int(timeline.ticks[-1]), np.concatenate(points), np.concatenate(words)), timeline
