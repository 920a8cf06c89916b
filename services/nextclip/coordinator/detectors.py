"""What the detector behind `detect` and a task's suggestions has to say, in a user's terms."""

from collections.abc import Iterable
from dataclasses import replace

from al_core.examples import Found
from al_core.selection.quality import FEWEST_POSITIVES, Quality
from nextclip.values.detections import Detection
from nextclip.values.status import Estimate
from nextclip.values.timeline import Timeline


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


def to_estimate(quality: Quality | None, clips_left: bool) -> Estimate:
    if not clips_left:
        advice = "Every clip is labelled. Add videos to go on."
    elif quality is None:
        advice = f"Keep going: an estimate needs {FEWEST_POSITIVES} clips with the action and one without."
    elif quality.enough:
        advice = "You can stop: the detector has made up its mind about nearly every clip."
    elif quality.settled:
        advice = "Keep going: there are too few examples to rely on yet."
    else:
        advice = f"Keep going: the detector is undecided about {quality.undecided:,} of the clips."
    if quality is None:
        return Estimate(None, None, advice, enough=not clips_left)
    return Estimate(
        quality.average_precision, quality.positives_left, advice, quality.enough or not clips_left
    )
