"""Finds a label's actions in a whole video, which need not be in the project."""

import functools
import math
from collections.abc import Callable
from pathlib import Path

from al_core.detector.hough import HoughDetector, HoughSettings
from al_core.examples import Features
from al_core.features.step_values import OWN
from nextclip.coordinator.catalogue import Catalogue
from nextclip.coordinator.detectors import to_detections
from nextclip.coordinator.results.event_list import without_repeats
from nextclip.indexing.step_streams import recipe_in_force
from nextclip.indexing.waiting import await_refined, await_words
from nextclip.media.analysis import step_features, word_features
from nextclip.operations.labels.label_names import known_label
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import sources
from nextclip.values.errors import InvalidArgument, NotReady
from nextclip.values.limits import MOST_DETECTIONS, check_count
from nextclip.values.progress import Progress, report
from nextclip.values.requests.detections import Detections, DetectRequest
from nextclip.values.timeline import Timeline

_FRAMES_PER_DETECTION = 100  # without a limit, a long video may return this many more than a short one
_FEWEST_DETECTIONS = 10
_LEARNED, _HOUGH = "learned", "hough"

Reader = Callable[[Workspace, Catalogue, Path], tuple[Features, Timeline]]


@DetectRequest.handler
def detect(workspace: Workspace, request: DetectRequest) -> Detections:
    if request.limit is not None and request.limit < 1:
        raise InvalidArgument(f"The limit must be at least 1, not {request.limit}.")
    check_count(request.limit or 0, MOST_DETECTIONS, "detections")
    if math.isnan(request.min_score):
        raise InvalidArgument("The least score is not a number.")
    if request.detector not in ("", _LEARNED, _HOUGH):
        raise InvalidArgument(f"There is no detector {request.detector!r}. Choose {_LEARNED} or {_HOUGH}.")
    hough = request.detector == _HOUGH
    with workspace.database.read() as db:
        label = known_label(db, request.label)
        sent = request.video in workspace.offered or workspace.folder.uploads.details(request.video)
        video_id = request.video if sent else sources.find(db, request.video).id
    if hough:
        await_words(workspace)
    else:
        await_refined(workspace, [video_id])
    with workspace.database.read() as db:
        catalogue = workspace.catalogues.current(db)
        examples = catalogue.examples(db, label) if hough else []
        learned = None if hough else catalogue.detector(db, label)
    if learned is None and not any(example.actions for example in examples):
        raise NotReady(f"{label!r} has no example to learn from yet. Annotate at least one action first.")
    features, timeline = _read(workspace, catalogue, video_id, _read_words if hough else _read_steps)
    if learned:
        _check_streams(catalogue, features)
    found = (learned or HoughDetector.train(examples, HoughSettings())).detect(features)
    limit = request.limit or min(
        max(timeline.frames // _FRAMES_PER_DETECTION, _FEWEST_DETECTIONS), MOST_DETECTIONS
    )
    strong = [candidate for candidate in found if candidate.score >= request.min_score]
    detections = to_detections(strong[: 2 * limit], label, timeline)
    return Detections(tuple((detections if hough else without_repeats(detections))[:limit]))


def _read(
    workspace: Workspace, catalogue: Catalogue, video_id: str, read: Reader
) -> tuple[Features, Timeline]:
    if catalogue.video(video_id) and (read is _read_words or catalogue.has_steps(video_id)):
        return catalogue.features(video_id), catalogue.timeline(video_id)
    key, last = (video_id, read, catalogue.choice.steps, catalogue.state.vocabulary), workspace.last_searched
    if last is None or last[0] != key:
        path = workspace.offered.get(video_id) or workspace.folder.video_file(video_id)
        last = workspace.last_searched = key, read(workspace, catalogue, path)
    return last[1]


def _on_share(workspace: Workspace, share: float) -> None:
    workspace.check_wanted()
    report(Progress("Reading the video", share, 1))


def _check_streams(catalogue: Catalogue, features: Features) -> None:
    if catalogue.choice.own_width and OWN not in features.steps.streams:
        raise NotReady(
            "This project's detector uses your own embeddings, and this video has none. Add the video and "
            "its embeddings first."
        )


def _read_steps(workspace: Workspace, catalogue: Catalogue, path: Path) -> tuple[Features, Timeline]:
    workers = workspace.settings.workers
    embedder = recipe_in_force(workspace).embedder(workers)
    return step_features(path, embedder, functools.partial(_on_share, workspace), workers)


def _read_words(workspace: Workspace, catalogue: Catalogue, path: Path) -> tuple[Features, Timeline]:
    vocabulary = workspace.folder.streams.vocabulary(catalogue.state.vocabulary)
    return word_features(
        path, vocabulary, functools.partial(_on_share, workspace), workspace.settings.workers
    )
