"""Indexes a labelled set as any project would, and makes a simulation's input of it."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from al_core.arrays import Floats
from al_core.evaluation.labelled_set import LabelledVideo, TooFewExamples
from al_core.evaluation.learning_curves import Study
from al_core.evaluation.methods import METHODS
from al_core.evaluation.simulation import Curve, Method
from al_core.examples import Volume
from al_core.features.step_values import Steps
from nextclip.formats.labelled_sets import TrueAction, read_actors, read_groups, read_truth
from nextclip.indexing.additions import add_paths
from nextclip.indexing.step_streams import recipe_in_force
from nextclip.indexing.waiting import await_words
from nextclip.media.files import find_videos
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import sources
from nextclip.values.errors import InvalidArgument, NotFound, OutsideVideo, did_you_mean
from nextclip.values.indexing import AddOptions
from nextclip.values.progress import OnProgress, Progress

_log = logging.getLogger("nextclip")
THESIS_METHODS = [name for name in METHODS if name not in ("auto", "random")]


def choose_labels(truth: Sequence[TrueAction], asked: Sequence[str]) -> list[str]:
    labels = sorted({true.label for true in truth})
    for label in asked:
        if label not in labels:
            raise NotFound(f"The set has no label {label!r}.{did_you_mean(label, labels)}")
    return list(dict.fromkeys(asked)) or labels


def choose_methods(asked: Sequence[str]) -> dict[str, Method]:
    names = [name for given in asked for name in (THESIS_METHODS if given == "thesis" else [given])]
    for name in names:
        if name not in METHODS:
            raise InvalidArgument(
                f"There is no strategy {name!r}.{did_you_mean(name, METHODS)} The choices are "
                f"{', '.join(METHODS)}, and thesis for the last {len(THESIS_METHODS)}."
            )
    return {name: METHODS[name] for name in names or ("auto", "random")}


def need_words(methods: Iterable[str]) -> bool:
    return any(name in THESIS_METHODS for name in methods)


def load_set(
    workspace: Workspace, folder: Path, on_progress: OnProgress, words: bool = False
) -> dict[str, LabelledVideo]:
    """By name. Of identical files, only the first is kept, or one could be on both sides of a split."""
    truth, groups = read_truth(folder), read_groups(folder)
    files = {file.name: file for file in find_videos([folder / "videos"])[0]}
    for true in truth:
        if true.video not in files:
            raise NotFound(
                f"{true.place}: there is no video {true.video!r}.{did_you_mean(true.video, files)}"
            )
    for problem in add_paths(workspace, [folder / "videos"], on_progress, AddOptions(refine=True)).skipped:
        _log.warning("Skipped %s: %s.", problem.path, problem.reason)
    if words:
        await_words(workspace)
    with workspace.database.read() as db:
        catalogue, linked = workspace.catalogues.current(db), sources.by_path(db)
    names: dict[str, str] = {}
    for name, file in sorted(files.items()):
        if source := linked.get(str(file.path)):
            names.setdefault(source.video_id, name)
    ids = {name: video_id for video_id, name in names.items()}

    actions: dict[str, dict[str, tuple[Volume, ...]]] = defaultdict(dict)
    for true in truth:
        if true.video in ids:
            timeline, known = catalogue.timeline(ids[true.video]), actions[true.video]
            if true.action.end_frame > timeline.frames:
                raise OutsideVideo(f"{true.place}: {true.video!r} has only {timeline.frames} frames.")
            known[true.label] = (*known.get(true.label, ()), timeline.to_volume(true.action))
    actors: dict[str, dict[int, list[tuple[int, int, int, int]]]] = defaultdict(dict)
    for name, frame in read_actors(folder):
        if name in ids and frame.end_frame <= (timeline := catalogue.timeline(ids[name])).frames:
            volume = timeline.to_volume(frame)
            actors[name].setdefault(volume.start, []).extend(filter(None, [volume.box]))
    clips = defaultdict(list)
    for clip in sorted(catalogue.clips, key=lambda clip: clip.start_tick):
        clips[clip.video_id].append((clip.start_tick, clip.end_tick))
    videos = {}
    for name, video_id in ids.items():
        features = catalogue.features(video_id)
        in_memory = replace(features, steps=Steps(features.steps.extents, dict(features.steps.streams)))
        videos[name] = LabelledVideo(
            in_memory, clips[video_id], groups.get(name, name), actions[name], actors[name]
        )
    return videos


def meanings_of(workspace: Workspace, labels: Iterable[str]) -> dict[str, Floats]:
    model = recipe_in_force(workspace).model
    meanings = {label: model.meaning(label) for label in labels} if model else {}
    return {label: meaning for label, meaning in meanings.items() if meaning is not None}


def run_study(study: Study, processes: int, on_progress: OnProgress) -> list[Curve]:
    """A label with too few examples is named and left out."""
    usable: list[str] = []
    for labels in study.viewings:
        try:
            study.check(labels)
            usable += labels
        except TooFewExamples as error:
            if not usable and labels == study.viewings[-1]:
                raise InvalidArgument(str(error)) from None
            _log.warning("%s", error)
    study = replace(study, labels=usable)
    curves: list[Curve] = []
    total = len(study.viewings) * study.seeds
    on_progress(Progress("Simulating", 0, total))
    for done, played in enumerate(study.run(processes), 1):
        curves += played
        on_progress(Progress("Simulating", done, total))
    return curves
