"""Shows groups to the appearance model, where the one crop about all that moves would lose them."""

from collections.abc import Callable, Mapping, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from al_core.arrays import Bytes, Floats, Ints
from al_core.boxes import overlaps
from al_core.features.focus import SAMPLES_PER_STEP, Frame
from al_core.features.region_values import (
    GROUPS,
    REGION_APPEARANCE,
    REGION_BOXES,
    REGION_CHANGE,
    SLOTS,
    crowded,
    cuts,
)

_SAME_GROUP = 0.35  # overlap from one step to the next
_STEPS_PER_PICTURE, _FEWEST_PICTURES = 2, 3  # a longer track is sampled more thinly
_MOST_PICTURES = 1.6  # for each step
_BLANK = 5  # grey levels of spread


def describe_region_appearance(
    frames: Sequence[Frame],
    streams: Mapping[str, Floats],
    embed: Callable[[Bytes], NDArray[np.float32]],
    side: int,
) -> dict[str, NDArray[np.float32]]:
    """Nothing, if no group needs a picture. `embed` takes unrelated pictures (count, side, side, 3)."""
    steps = len(streams[REGION_BOXES])
    boxes = streams[REGION_BOXES].astype(np.float32).reshape(steps, SLOTS, 4)[:, :GROUPS]
    changes = streams[REGION_CHANGE].astype(np.float32).reshape(steps, SLOTS, -1)[:, :GROUPS]
    if crowded(streams).mean() < 0.5:
        return {}
    pictures: list[Bytes] = []
    shown = []
    for track in sorted(_tracks(boxes, changes), key=len, reverse=True):
        count = round(min(len(track) / _STEPS_PER_PICTURE, _FEWEST_PICTURES + len(track) / 16))
        if not count or len(pictures) + count > _MOST_PICTURES * steps:
            continue
        places = ((np.arange(count) + 0.5) * len(track) / count).astype(np.int64)
        crops = [_crop(frames, step, boxes[step, slot], side) for step, slot in track[places]]
        if max(crop[::8, ::8, 1].std() for crop in crops) > _BLANK:
            shown.append((track, places, len(pictures)))
            pictures += crops
    if not pictures:
        return {}
    vectors = embed(np.stack(pictures))
    appearance = np.zeros((steps, GROUPS, vectors.shape[1]), np.float32)
    for track, places, first in shown:
        say = np.exp(-0.5 * ((np.arange(len(track))[:, None] - places) / 3) ** 2)
        mixed = say @ vectors[first : first + len(places)] / say.sum(axis=1, keepdims=True)
        appearance[track[:, 0], track[:, 1]] = mixed
    return {REGION_APPEARANCE: appearance.reshape(steps, -1)}


def _tracks(boxes: Floats, changes: Floats) -> list[Ints]:
    """Each (length, 2): the steps and slots of one group, until it is lost or a cut replaces it."""
    tracks: list[list[tuple[int, int]]] = []
    open_tracks: dict[int, list[tuple[int, int]]] = {}
    middle = SAMPLES_PER_STEP // 2
    for step in range(len(boxes)):
        continued = {}
        if open_tracks:
            alike = overlaps(boxes[step - 1, :, None], boxes[step])
            both = np.concatenate(np.broadcast_arrays(changes[step - 1, :, None], changes[step, None]), -1)
            alike[cuts(both)[..., middle + 1 : middle + 1 + SAMPLES_PER_STEP].any(axis=-1)] = 0
            while alike.max() > _SAME_GROUP:
                before, after = divmod(int(alike.argmax()), GROUPS)
                continued[after] = open_tracks[before]
                alike[before] = alike[:, after] = 0
        for slot in np.flatnonzero(boxes[step, :, 2]).tolist():
            if slot not in continued:
                continued[slot] = []
                tracks.append(continued[slot])
            continued[slot].append((step, slot))
        open_tracks = continued
    return [np.array(track) for track in tracks]


def _crop(frames: Sequence[Frame], step: int, box: Floats, side: int) -> Bytes:
    frame = frames[min(step * SAMPLES_PER_STEP + SAMPLES_PER_STEP // 2, len(frames) - 1)]
    height, width = frame.shape[:2]
    left, top, right, bottom = (box * [width, height, width, height]).astype(int)
    crop = frame[top : bottom + 1, left : right + 1]
    method = cv2.INTER_AREA if len(crop) > 2 * side else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(crop, (side, side), interpolation=method), np.uint8)
