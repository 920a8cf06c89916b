"""Tests one label's detections on a set's test videos. A measure that the set cannot give is None."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from al_core.arrays import Floats
from al_core.boxes import holds, middles
from al_core.evaluation.detection_metrics import average_precision, temporal_ap, thesis_overlap
from al_core.evaluation.labelled_set import LabelledVideo
from al_core.examples import Features, Found
from al_core.ranking import roc_auc

MEASURES = {
    "clip_ap": "clip AP",
    "frame_ap": "frame AP",
    "frame_auc": "frame AUC",
    "temporal_ap_30": "temporal AP at IoU 0.3",
    "temporal_ap_50": "temporal AP at IoU 0.5",
    "overlap": "overlap (thesis 4.2)",
    "on_actor": "box on the actor",
    "count_ratio": "count / true count",
}


@dataclass(frozen=True)
class Judge:
    """A trained detector, as a simulation sees it."""

    detect: Callable[[Features], list[Found]]
    clip_score: Callable[[Features], float] | None = None
    """If not given, a clip's score is that of the best detection that lies mostly in it, or fills it."""


def measure(judge: Judge, videos: Sequence[LabelledVideo], label: str) -> dict[str, float | None]:
    """A frame's score is that of the best detection that covers it."""
    truth = [video.actions.get(label, ()) for video in videos]
    if not any(truth):
        return dict.fromkeys(MEASURES)
    found = [judge.detect(video.features) for video in videos]
    clip_scores, clips_show, frame_scores, frames_show, on_actor = [], [], [], [], []
    for video, detections, actions in zip(videos, found, truth, strict=True):
        best, shows = np.full(video.features.length, -1), np.zeros(video.features.length, np.bool_)
        for place in np.argsort([one.score for one in detections], kind="stable").tolist():
            best[detections[place].volume.start : detections[place].volume.end] = place
        for action in actions:
            shows[action.start : action.end] = True
        frame_scores.append(np.array([*(one.score for one in detections), 0])[best])
        frames_show.append(shows)
        for start, end in video.clips:
            clip_scores.append(_clip_score(judge, video.features, detections, start, end))
            clips_show.append(shows[start:end].any())
        for tick, boxes in _true_boxes(video, label).items():
            middle = _middle(detections[best[tick]], tick) if best[tick] >= 0 else None
            on_actor.append(middle is not None and bool(holds(boxes, middle).any()))
    clips, frames, scores = np.array(clips_show), np.concatenate(frames_show), np.concatenate(frame_scores)
    return {
        "clip_ap": None if clips.all() else average_precision(np.array(clip_scores), clips, int(clips.sum())),
        "frame_ap": None if frames.all() else average_precision(scores, frames, int(frames.sum())),
        "frame_auc": None if frames.all() else roc_auc(scores, frames),
        "temporal_ap_30": temporal_ap(found, truth, 0.3),
        "temporal_ap_50": temporal_ap(found, truth, 0.5),
        "overlap": thesis_overlap(found, truth),
        "on_actor": float(np.mean(on_actor)) if on_actor else None,
        "count_ratio": sum(one.score for of_video in found for one in of_video) / sum(map(len, truth)),
    }


def _clip_score(judge: Judge, video: Features, detections: Sequence[Found], start: int, end: int) -> float:
    if judge.clip_score:
        return judge.clip_score(video.between(start, end))

    def belongs(one: Found) -> bool:
        shared = min(one.volume.end, end) - max(one.volume.start, start)
        return 2 * shared >= min(one.volume.end - one.volume.start, end - start)

    return max((one.score for one in detections if belongs(one)), default=0)


def _true_boxes(video: LabelledVideo, label: str) -> dict[int, Floats]:
    """By tick: the actors' own boxes where the set has them, and otherwise those of the actions."""
    boxes: dict[int, list[tuple[int, int, int, int]]] = {}
    actions = video.actions.get(label, ())
    for action in actions:
        for tick in range(action.start, action.end):
            if video.actors and tick in video.actors:
                boxes[tick] = list(video.actors[tick])
            elif action.box and not video.actors:
                boxes.setdefault(tick, []).append(action.box)
    return {tick: np.array(corners, np.float64) for tick, corners in boxes.items()}


def _middle(found: Found, tick: int) -> Floats | None:
    if found.path:
        return middles(found.boxes_at(np.array([float(tick)]))[0])
    return middles(np.array(found.volume.box, np.float64)) if found.volume.box else None
