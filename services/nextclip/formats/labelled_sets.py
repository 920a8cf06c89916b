"""Reads a labelled set: `truth.csv` with `videos.csv` for the groups, or a file of true tracks."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import numpy as np

from nextclip.formats.box_rows import required
from nextclip.formats.cells import Grid, first_row, read_grid
from nextclip.formats.documents import Document
from nextclip.formats.spans import check_boxes
from nextclip.values.errors import InvalidArgument, NextclipError, NotFound
from nextclip.values.labels import Action, Box

TRACK_COLUMNS = ("track", "frame", "x", "y", "w", "h")


@dataclass(frozen=True)
class TrueAction:
    video: str
    label: str
    action: Action
    place: str


def read_groups(folder: Path) -> dict[str, str]:
    """Each listed video's group. Without a group, a video is its own."""
    path = folder / "videos.csv"
    if not path.exists():
        return {}
    grid, columns = _table(path, ["video"])
    videos, groups = grid.texts(columns["video"]), grid.texts(columns.get("group"))
    return {video: group or video for video, group in zip(videos, groups, strict=True) if video}


def read_truth(folder: Path) -> list[TrueAction]:
    path = folder / "truth.csv"
    grid, columns = _table(path, ["video", "label", "start_frame", "end_frame"])
    found = []
    try:
        spans = np.column_stack(
            [grid.numbers(columns[c], c, whole=True) for c in ("start_frame", "end_frame")]
        )
        boxes = np.column_stack([grid.numbers(columns.get(side), f"box's {side}") for side in "xywh"])
        videos, labels = grid.texts(columns["video"]), grid.texts(columns["label"])
        for row in np.flatnonzero(~np.isnan(spans).all(axis=1)).tolist():  # a row with no span is a negative
            if not (videos[row] and labels[row] and 0 <= spans[row, 0] < spans[row, 1]):
                raise InvalidArgument(
                    f"{grid.place(row)}: an action needs a video, a label, a start and a later end."
                )
            box = None if np.isnan(boxes[row]).all() else Box.of(boxes[row].tolist())
            action = Action(int(spans[row, 0]), int(spans[row, 1]), box)
            found.append(TrueAction(videos[row], labels[row], action, f"{path}, {grid.place(row)}"))
    except NextclipError as error:
        raise InvalidArgument(f"{path}, {error}") from None
    if not found:
        raise InvalidArgument(f"{path} lists no action.")
    return found


def read_actors(folder: Path) -> list[tuple[str, Action]]:
    """From `actors.csv`, if the set has one: a video, and one actor's box on one of its frames."""
    path = folder / "actors.csv"
    if not path.exists():
        return []
    grid, columns = _table(path, ["video", *TRACK_COLUMNS[1:]])
    rows = zip(grid.texts(columns["video"]), _boxed_frames(grid, columns), strict=True)
    return [(video, Action(frame, frame + 1, box)) for video, (frame, box) in rows if box and frame >= 0]


def read_true_tracks(path: Path) -> dict[str, dict[int, Box | None]]:
    grid, columns = _table(path, TRACK_COLUMNS)
    tracks: dict[str, dict[int, Box | None]] = defaultdict(dict)
    for name, (frame, box) in zip(grid.texts(columns["track"]), _boxed_frames(grid, columns), strict=True):
        tracks[name][frame] = box
    return tracks


def _boxed_frames(grid: Grid, columns: dict[str, int]) -> list[tuple[int, Box | None]]:
    frames = required(grid, columns["frame"], "frame", whole=True)
    boxes = np.column_stack([grid.numbers(columns[side], f"box's {side}") for side in "xywh"])
    check_boxes(boxes, grid.place)
    return [
        (int(frame), None if math.isnan(box[0]) else Box(*box))
        for frame, box in zip(frames.tolist(), boxes.tolist(), strict=True)
    ]


def _table(path: Path, needed: Sequence[str]) -> tuple[Grid, dict[str, int]]:
    def columns(cells: Sequence[str]) -> dict[str, int]:
        return {cell.casefold().replace(" ", "_"): at for at, cell in enumerate(cells)}

    try:
        text = Document(PurePosixPath(path.name), path.read_bytes()).text
        if not (header := first_row(text, lambda cells: set(needed) <= columns(cells).keys())):
            raise InvalidArgument(f"it needs the columns {', '.join(needed)}.")
        return read_grid(text, header[0] + 1, header[1], header[2]), columns(header[2])
    except OSError as error:
        raise NotFound(
            f"{path} cannot be read ({error.strerror}). "
            "A set is a folder with videos/, truth.csv and videos.csv."
        ) from None
    except InvalidArgument as error:
        raise InvalidArgument(f"{path}: {error}") from None
