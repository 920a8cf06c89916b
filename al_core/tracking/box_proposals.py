"""Boxes around the object at a point, from what moves there and from the colours that hang together."""

import cv2
import numpy as np

from al_core.arrays import Bools, Bytes, Floats
from al_core.tracking.boxes import Box, Frames, Image, as_path, overlap
from al_core.tracking.scene import Pose, cut

WORKING_PIXELS = 960 * 540
"""Larger pictures gain nothing."""
MOST_BOXES = 5
MOTION = 1.5
"""The weight of a guess from motion, against one from colour."""
CENTRED = 0.2
"""People click within about this share of a box's sides from its centre."""

_APART = (-30, -12, -5, -2, 2, 5, 12, 30)
_REACHES = (0.04, 0.07, 0.12, 0.2, 0.33)
_SIDE = 64

Point = tuple[float, float]


def _aligned(grey: Bytes, corners: Floats, other: Image) -> Image:
    """`other`, moved as the camera has moved since it was taken."""
    if len(corners) < 8:
        return other
    there, found, _ = cv2.calcOpticalFlowPyrLK(grey, cv2.cvtColor(other, cv2.COLOR_RGB2GRAY), corners, None)
    kept = found[:, 0] == 1
    warp = cv2.findHomography(corners[kept], there[kept], cv2.RANSAC, 1.5)[0] if kept.sum() >= 8 else None
    if warp is None:
        return other
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpPerspective(other, warp, grey.shape[::-1], None, flags, cv2.BORDER_REPLICATE))


def _change(frames: Frames, frame: int) -> Floats:
    """How far each pixel differs from the same place in most of the frames around."""
    picture = frames[frame]
    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.uint8)
    found = cv2.goodFeaturesToTrack(grey, 200, 0.01, 12)
    corners = np.asarray([] if found is None else found, np.float32)
    around = [frame + step for step in _APART if 0 <= frame + step < len(frames)] or [frame]
    changes = []
    for other in (frames[each] for each in around):
        # On a plain background the corners are the object's, and its motion is mistaken for the camera's.
        both = (cv2.absdiff(picture, each).max(axis=2) for each in (other, _aligned(grey, corners, other)))
        changes.append(min(both, key=lambda change: np.minimum(change[::4, ::4], 10).sum(dtype=int)))
    return np.asarray(cv2.GaussianBlur(np.median(changes, axis=0).astype(np.float32), (0, 0), 1))


def _blob(mask: Bools, point: Point, reach: int) -> tuple[int, int, int, int] | None:
    """The box of the connected part of the mask that has most pixels within reach of the point."""
    _, parts, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    x, y = (int(value) for value in point)
    near = parts[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
    if not near.any():
        return None
    left, top, width, height = stats[np.bincount(near[near > 0]).argmax(), :4].tolist()
    return (left, top, width, height) if min(width, height) >= 4 else None


def _moving(change: Floats, point: Point) -> list[Box]:
    boxes = []
    for least in (18, 30, 45):
        mask = cv2.morphologyEx((change > least).astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((7, 3), np.uint8))
        boxes.append(_blob(closed > 0, point, 4))
    return [box for box in boxes if box]


def _cut_out(picture: Image, point: Point, reach: float) -> Box | None:
    """GrabCut (Rother and others, 2004) in a square whose rim is background and whose middle is object."""
    side = max(round(2 * reach), 8)
    patch = cv2.resize(
        cv2.getRectSubPix(picture, (side, side), point), (_SIDE, _SIDE), None, 0, 0, cv2.INTER_AREA
    )
    radius = np.hypot(*(np.indices((_SIDE, _SIDE)) - (_SIDE - 1) / 2)) / (_SIDE / 2)
    classes = [cv2.GC_FGD, cv2.GC_PR_FGD, cv2.GC_PR_BGD, cv2.GC_BGD]
    mask = np.array(classes, np.uint8)[np.digitize(radius, [0.12, 0.55, 0.97])]
    cv2.setRNGSeed(0)
    cv2.grabCut(patch, mask, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_MASK)
    box = _blob(np.isin(mask, classes[:2]), (_SIDE / 2, _SIDE / 2), 2)
    if box is None or max(box[2:]) < 0.25 * _SIDE:  # nothing but the seed
        return None
    x, y, w, h = (value * side / _SIDE for value in box)
    return x + point[0] - side / 2, y + point[1] - side / 2, w, h


def _contrast(picture: Image, box: Floats) -> float:
    """From 0 to 1, how far the colours in the box differ from those around it."""
    area = Pose.of(box.tolist())
    area.width, area.height = 1.5 * area.width, 1.5 * area.height
    colours = (cut(picture, area, 48, 48) >> 5) @ np.array([64, 8, 1])
    inside = np.bincount(colours[8:-8, 8:-8].ravel(), minlength=512)
    around = np.bincount(colours.ravel(), minlength=512) - inside
    return float(1 - np.sqrt(inside / inside.sum() * around / around.sum()).sum())


def propose(frames: Frames, frame: int, point: Point) -> list[Box]:
    """The likeliest first: a likely box is centred on the point, stands out, and is like other guesses."""
    picture = frames[frame]
    height, width = picture.shape[:2]
    size = float(np.sqrt(width * height))
    moving = _moving(_change(frames, frame), point)
    cuts = [box for reach in _REACHES if (box := _cut_out(picture, point, reach * size))]
    plain = (point[0] - size / 20, point[1] - size / 20, size / 10, size / 10)
    boxes = as_path([*moving, *cuts, plain])
    weight = np.array([MOTION] * len(moving) + [1.0] * len(cuts) + [0.2])
    off_centre = np.linalg.norm((boxes[:, :2] + boxes[:, 2:] / 2 - point) / boxes[:, 2:], axis=1)
    weight *= np.exp(-0.5 * (off_centre / CENTRED) ** 2) + 1e-3
    weight *= [_contrast(picture, box) + 0.02 for box in boxes]
    agreement = overlap(boxes[:, None], boxes[None])
    chosen: list[int] = []
    for index in np.argsort(-(agreement @ weight) * weight**0.3).tolist():
        if all(agreement[index, other] < 0.65 for other in chosen):
            chosen.append(index)
    low = np.clip(boxes[chosen, :2], 0, (width - 2, height - 2))
    high = np.clip(boxes[chosen, :2] + boxes[chosen, 2:], low + 2, (width, height))
    return [(x, y, w, h) for x, y, w, h in np.hstack([low, high - low])[:MOST_BOXES].tolist()]
