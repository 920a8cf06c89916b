"""What a detector has found, in a video's own frames and pixels."""

from collections.abc import Iterable

import numpy as np

from al_core.examples import Found, Volume
from al_core.features.working_scale import working_size
from nextclip.values.detections import Detection, Waypoint
from nextclip.values.labels import Action, Box
from nextclip.values.timeline import Timeline


def to_detections(
    found: Iterable[Found], label: str, timeline: Timeline, first_tick: int = 0
) -> list[Detection]:
    """`first_tick` is where the searched stretch starts."""
    detections = []
    for candidate in found:
        volume = candidate.volume
        action = timeline.to_action(Volume(volume.start + first_tick, volume.end + first_tick, volume.box))
        path = _path(candidate, action, timeline, first_tick)
        detections.append(
            Detection(label, action.start_frame, action.end_frame, action.box, candidate.score, path)
        )
    return detections


def _path(found: Found, action: Action, timeline: Timeline, first_tick: int) -> tuple[Waypoint, ...]:
    if not found.path:
        return ()
    path, size = np.array(found.path), np.array([timeline.width, timeline.height])
    frames = np.searchsorted(timeline.ticks, path[:, 0].round() + first_tick)
    frames = frames.clip(action.start_frame, action.end_frame - 1)
    scale = size / working_size(timeline.width, timeline.height)
    corner = np.floor(path[:, 1:3] * scale).clip(0, size - 1)
    boxes = np.hstack([corner, np.ceil(path[:, 3:] * scale).clip(corner + 1, size) - corner])
    by_frame = dict(zip(frames.tolist(), boxes.tolist(), strict=True))
    return tuple(Waypoint(frame, Box(*box)) for frame, box in by_frame.items())
