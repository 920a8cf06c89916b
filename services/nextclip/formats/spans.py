"""Rows of actions as arrays, and the checks that each must pass whatever its format."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from al_core.arrays import Bools, Floats, Ints
from nextclip.formats.documents import Place, refuse
from nextclip.formats.library import Footage
from nextclip.values.errors import OutsideVideo
from nextclip.values.labels import Box
from nextclip.values.limits import lies_outside


class Spans(NamedTuple):
    """A row for each action, and one with NaN frames for each stretch that was watched in vain."""

    video: Ints
    label: Ints
    """Positions in `Findings.videos` and `Findings.labels`."""
    frames: Floats
    """(n, 2)"""
    box: Floats
    """(n, 4), NaN if there is none."""
    watched: Floats
    """(n, 2), NaN for the start or the end of the video."""

    def where(self, keep: Bools) -> "Spans":
        return Spans._make(column[keep] for column in self)


def check_spans(spans: Spans, videos: Sequence[Footage], labels: Sequence[str], place: Place) -> Floats:
    """Returns what was watched, with its blanks filled in."""
    sizes = np.array([(v.row.frames, v.row.width, v.row.height) for v in videos])[spans.video]
    length, (start, end), box = sizes[:, 0], spans.frames.T, spans.box
    whole = np.column_stack([np.zeros(len(length)), length])
    watched = np.where(np.isnan(spans.watched), whole, spans.watched)

    def span(at: int, of: Floats = spans.frames) -> str:
        return "{:.0f}:{:.0f}".format(*of[at])

    def outside(at: int) -> str:
        return f"is outside {videos[spans.video[at]].name}, whose frames are 0:{length[at]}."

    nameless = np.array([not name for name in labels])[spans.label]
    refuse(nameless, place, lambda _: "there is no label. Fill it in, or give --label.")
    refuse(np.isnan(start) != np.isnan(end), place, lambda _: "a span needs both a start and an end.")
    refuse(
        end <= start,
        place,
        lambda at: f"the span {span(at)} holds no frame: its end is the frame after its last.",
    )
    refuse((start < 0) | (end > length), place, lambda at: f"the span {span(at)} {outside(at)}", OutsideVideo)
    wrong = (watched[:, 0] < 0) | (watched[:, 1] > length) | (watched[:, 1] <= watched[:, 0])
    refuse(
        wrong,
        place,
        lambda at: f"the watched range {span(at, watched)} is empty, or {outside(at)}",
        OutsideVideo,
    )
    wrong = (end <= watched[:, 0]) | (start >= watched[:, 1])
    refuse(
        wrong,
        place,
        lambda at: f"the span {span(at)} is outside the frames watched, {span(at, watched)}.",
        OutsideVideo,
    )
    check_boxes(box, place)
    refuse(np.isnan(start) & ~np.isnan(box[:, 0]), place, lambda _: "there is a box, but no span.")
    sides = sizes[:, 1:]
    wrong = lies_outside(box[:, :2], box[:, :2] + box[:, 2:], sides).any(axis=1)
    refuse(
        wrong,
        place,
        lambda at: (
            f"the box {Box(*box[at])} is outside the {sides[at, 0]}x{sides[at, 1]} picture. "
            "A box is x, y, w, h in pixels, from the top left."
        ),
        OutsideVideo,
    )
    return watched


def check_boxes(box: Floats, place: Place) -> None:
    missing = np.isnan(box)
    refuse(missing.sum(axis=1) % 4 > 0, place, lambda _: "a box needs all of x, y, w and h.")
    refuse(box[:, 2:].min(axis=1) <= 0, place, lambda at: f"the box {Box(*box[at])} has no area.")
    refuse(
        (np.abs(box).max(axis=1) <= 1) & (box[:, 2:].min(axis=1) < 1),
        place,
        lambda at: f"the box {Box(*box[at])} is in shares of the picture, not in pixels. Give --picture 1x1.",
    )
