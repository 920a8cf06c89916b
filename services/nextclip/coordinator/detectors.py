"""The detector behind `detect` and a task's suggestions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from al_core.detector.hough import HoughDetector, HoughSettings
from al_core.examples import Example, Found
from nextclip.model.timeline import Timeline
from nextclip.model.values import Detection


def train_detector(examples: Sequence[Example]) -> HoughDetector:
    return HoughDetector.train(examples, HoughSettings())


def to_detections(
    found: Iterable[Found], label: str, timeline: Timeline, first_tick: int = 0
) -> list[Detection]:
    """In the video's own frames and pixels; `first_tick` is where the searched stretch starts."""
    detections = []
    for candidate in found:
        volume = candidate.volume
        action = timeline.to_action(
            replace(volume, start=volume.start + first_tick, end=volume.end + first_tick)
        )
        detections.append(Detection(label, action.start_frame, action.end_frame, action.box, candidate.score))
    return detections
