"""What MOT and VATIC share: text with no header, and a row for each box of each object."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from al_core.arrays import Bools, Floats, Ints
from nextclip.formats.cells import Grid, first_row, read_grid
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.headings import find_header
from nextclip.formats.paths import DIGITS, Path, Point
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import MOST_IMPORTED_ROWS, ImportOptions
from nextclip.values.labels import Box
from nextclip.values.limits import check_count


def is_number(cell: str) -> bool:
    return re.fullmatch(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d+)?", cell) is not None


def starts_with(document: Document, options: ImportOptions, fits: Callable[[list[str]], bool]) -> bool:
    """Whether a row at the top `fits`, under no header but one like "frame, id"."""
    if document.syntax != "text" or options.columns:
        return False
    header = find_header(document, options)
    if header and not (header[2][0].lower().startswith("frame") and "id" in map(str.lower, header[2])):
        return False
    return first_row(document.text, lambda cells: len(cells) > 2 and fits(cells)) is not None


def headless_grid(text: str, fits: Callable[[list[str]], bool], expected: str) -> Grid:
    if not text.strip():
        return read_grid("", 0, ",")
    if not (first := first_row(text, fits)):
        raise InvalidArgument(f"line 1: a row should be {expected}.")
    for number, line in enumerate(text.split("\n", first[0])[: first[0]], 1):
        if sum(map(is_number, re.split(r"[\s,;|]+", line))) > 3:  # a damaged row is no title
            raise InvalidArgument(f"line {number}: a row should be {expected}.")
    return read_grid(text, first[0], first[1])


def required(grid: Grid, column: int, what: str, whole: bool = False) -> Floats:
    values = grid.numbers(column, what, whole)
    grid.refuse(np.isnan(values), lambda _: f"the {what} is missing.")
    return values


def add_objects(
    findings: Findings,
    video: int,
    grid: Grid,
    objects: Ints,
    labels: Sequence[str],
    frames: Ints,
    boxes: Floats,
    shown: Bools,
    keys: Bools,
) -> None:
    """`boxes` is (n, 4) as x, y, w, h. An object is absent from the frames that it has no row for."""
    footage = findings.videos[video]
    size, length = (footage.row.width, footage.row.height), footage.row.frames
    grid.refuse(
        (frames < 0) | (frames >= length),
        lambda _: f"the frame is outside {footage.name}, which has {length} frames.",
    )
    boxes = (boxes * np.tile(findings.scales(video), 2)).round(DIGITS)
    inside = ((boxes[:, 2:] > 0) & (boxes[:, :2] < size) & (boxes[:, :2] + boxes[:, 2:] > 0)).all(axis=1)
    findings.notes["{} outside the picture, or with no area, read as not visible. See --picture.|row"] += int(
        (shown & ~inside).sum()
    )
    order = np.lexsort((frames, objects))
    same = np.diff(objects[order]) == 0
    twice = np.zeros(len(order), np.bool_)
    twice[order[1:]] = same & (np.diff(frames[order]) == 0) & np.diff(boxes[order], axis=0).any(axis=1)
    grid.refuse(twice, lambda _: "this object already has another box on this frame.")

    findings.filled_frames += int(np.diff(frames[order])[same].sum())
    check_count(findings.filled_frames, MOST_IMPORTED_ROWS, "frames in the tracks and their gaps")

    visible = shown & inside
    findings.mentioned.add((video, np.nan, np.nan))
    for rows in np.split(order, np.flatnonzero(~same) + 1) if len(order) else []:
        first, last = frames[rows[[0, -1]]].tolist()
        points = [Point(frame, None) for frame in range(first, last + 1)] if last - first >= len(rows) else []
        sides = map(Box._make, boxes[rows].tolist())
        found = (box if seen else None for box, seen in zip(sides, visible[rows].tolist(), strict=True))
        points += map(Point, frames[rows].tolist(), found, keys[rows].tolist())
        points = list({point.frame: point for point in points}.values())
        place = grid.place(rows[0])
        actions = findings.add_paths(
            video, [Path(labels[rows[0]], points, (first, last + 1), complete=True)], place
        )
        findings.add_answer(video, actions, (0, length), (), place)
