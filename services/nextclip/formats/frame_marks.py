"""What the formats with a row for each frame share: a label's frames as one array, and back."""

import numpy as np
from numpy.typing import NDArray

from al_core.arrays import Bools, Floats, Ints
from nextclip.formats.cells import Grid
from nextclip.formats.findings import Findings
from nextclip.formats.sheets import Sheet
from nextclip.values.errors import OutsideVideo
from nextclip.values.labels import Action

UNWATCHED = -1
_LATE_FRAMES = 2  # other decoders count so many more at the end of some files


def runs(marked: Bools) -> list[list[int]]:
    """The start and end of each run of marked frames."""
    found: list[list[int]] = (
        np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2).tolist()
    )
    return found


def marks_of(sheet: Sheet, label: str) -> NDArray[np.int8]:
    """For each frame: 1 where the label is, 0 where it is not, or `UNWATCHED`."""
    marks = np.full(sheet.video.row.frames, 0 if sheet.scored else UNWATCHED, np.int8)
    for name, viewing in sheet.viewings:
        if name == label:
            marks[viewing.start : viewing.end] = 0
    for entry in sheet.entries:
        if entry.label == label:
            marks[entry.start_frame : entry.end_frame] = 1
    return marks


def scores_of(sheet: Sheet, label: str) -> Floats:
    """For each frame, the best score of the detections and events on it."""
    scores = np.zeros(sheet.video.row.frames)
    for entry in sheet.scored:
        if entry.label == label:
            part = scores[entry.start_frame : entry.end_frame]
            np.maximum(part, round(entry.score or 0, 4), out=part)
    return scores


def conflicts_of(sheet: Sheet) -> Bools:
    disputed = np.zeros(sheet.video.row.frames, np.bool_)
    for entry in sheet.entries:
        disputed[entry.start_frame : entry.end_frame] |= entry.conflict
    return disputed


def frames_in(grid: Grid, column: int | None, video: int, findings: Findings) -> Ints:
    """Each row's frame, from 0; without a column, its place. Just past the video's end, it is -1."""
    footage = findings.videos[video]
    length = footage.row.frames
    given = np.arange(len(grid.lines)) if column is None else grid.numbers(column, "frame", whole=True)
    grid.refuse(np.isnan(given), lambda _: "the frame is missing.")
    frames = given.astype(np.int64)
    if frames.min() == 1 and frames.max() == length:
        findings.notes["{} had frames from 1 to its last, so they were read as counting from 1.|video"] += 1
        frames -= 1
    outside = (frames < 0) | (frames >= length + _LATE_FRAMES)
    if outside.any():
        row = int(outside.argmax())
        raise OutsideVideo(
            f"{grid.place(row)}: frame {frames[row]} is outside {footage.name}, whose frames are 0:{length}."
        )
    findings.notes["{} left out, being just past the end of the video.|row"] += int((frames >= length).sum())
    return np.where(frames < length, frames, -1)


def add_marks(findings: Findings, video: int, label: str, marks: NDArray[np.int8], place: str) -> None:
    """Each run of frames with the label is an action."""
    for start, end in runs(marks != UNWATCHED):
        actions = [Action(start + first, start + after) for first, after in runs(marks[start:end] == 1)]
        findings.add_viewing(video, label, actions, (start, end), place)
