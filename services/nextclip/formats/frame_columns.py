"""A row for each frame and a column for each behaviour, as DeepEthogram and SimBA have it.

A cell is 1, 0, or -1 where nobody looked. SimBA's files have a column for each feature before these.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nextclip.formats.cells import Grid, Row, first_rows, unguarded
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.frame_marks import UNWATCHED, add_marks, conflicts_of, frames_in, marks_of, scores_of
from nextclip.formats.headings import Columns, check_columns, key, mapped, read_table, report_unused
from nextclip.formats.numbers import NOTHING
from nextclip.formats.sheets import Sheet, labels_of, stems
from nextclip.formats.table_reading import labelled_rows
from nextclip.formats.table_writing import csv_bytes
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import ImportOptions

_MARKS = {"1": 1, "1.0": 1, "true": 1, "0": 0, "0.0": 0, "false": 0, "-1": UNWATCHED, "-1.0": UNWATCHED}
_INDEXES = ("", "unnamed0", "index")
_NO_BEHAVIOURS = ("background", "conflict")
_LAST_FEATURES = "lowprobdetections"  # SimBA's count of unsure body parts, which is often 0 or 1


def _header(document: Document, options: ImportOptions) -> Row | None:
    """A row of words, above one as long that ends in a mark."""
    rows = {row[:2]: row[2] for row in first_rows(document.text)} if document.syntax == "text" else {}
    for (line, separator), cells in rows.items():
        below = rows.get((line + 1, separator), [])
        if len(below) == len(cells) and below[-1].casefold() in _MARKS and cells[-1].casefold() not in _MARKS:
            roles = Columns.of(cells, ImportOptions()).at.keys()
            worded = all(any(letter.isalpha() for letter in cell) for cell in cells[1:])
            counted = "frame" in roles or key(cells[0]) in _INDEXES or below[0].casefold() in _MARKS
            named = Columns.of(cells, options).at.keys() <= {"video", "frame", "label"}
            if worded and counted and named and roles <= {"video", "frame"}:
                return line, separator, cells
    return None


def recognises(document: Document, options: ImportOptions) -> bool:
    return _header(document, options) is not None


def read(document: Document, findings: Findings) -> None:
    if not (header := _header(document, findings.options)):
        raise InvalidArgument(
            "there is no header row, above a row for each frame with a 0 or 1 in each column."
        )
    grid, keys = read_table(document, header, findings), [key(heading) for heading in header[2]]
    predicted = document.path.stem.endswith("_predictions") or any(k.startswith("probability") for k in keys)
    if predicted and findings.skips_detections(len(grid.lines)):
        return
    found = Columns.of(grid.headings, findings.options)
    at = {role: column for role, column in found.at.items() if role != "label"}
    columns = Columns({"frame": 0} | at if keys[0] in _INDEXES else at, {}, found.ignored, [])
    check_columns(grid.headings, columns, findings.options)
    behaviours = _behaviours(grid, columns, findings.options)
    own = [column for column, word in enumerate(keys) if word in _NO_BEHAVIOURS]
    named = Columns(columns.at | {"label": behaviours[0]}, {}, columns.ignored, [])
    report_unused(grid, named, [*columns.at.values(), *behaviours, *own], findings)
    grid, videos = labelled_rows(grid, columns, document, findings)
    for video in np.unique(videos).tolist():
        part = grid.where(videos == video)
        frames = frames_in(part, columns.at.get("frame"), video, findings)
        for column in behaviours:
            marks = np.full(findings.videos[video].row.frames + 1, UNWATCHED, np.int8)
            marks[frames] = _marks(part, column)
            add_marks(findings, video, unguarded(grid.headings[column]), marks[:-1], part.place(0))


def _behaviours(grid: Grid, columns: Columns, options: ImportOptions) -> list[int]:
    """Those that the user named, or else the last columns, as far back as they hold marks."""
    keys = [key(heading) for heading in grid.headings]
    if named := {key(heading) for role, heading in mapped(options) if role == "label"}:
        return [column for column, word in enumerate(keys) if word in named]
    found: list[int] = []
    for column in reversed(range(len(keys))):
        passed = column in columns.ignored or column in columns.at.values() or keys[column] in _NO_BEHAVIOURS
        if passed or keys[column].startswith("probability"):
            continue
        names, codes = grid.names(column)
        marked = np.array([name.casefold() in _MARKS.keys() | NOTHING for name in names], np.bool_)[codes]
        # A few other values among the marks are slips, to be refused, and not a feature's.
        if keys[column].startswith(_LAST_FEATURES) or (found and marked.mean() < 0.99 and len(names) > 4):
            break
        found.append(column)
    if not found:
        raise InvalidArgument('no column is a behaviour. Name one, as in --column label="HEADING".')
    return found[::-1]


def _marks(grid: Grid, column: int) -> NDArray[np.int8]:
    names, codes = grid.names(column)
    known = [_MARKS.get(name.casefold(), UNWATCHED if name.casefold() in NOTHING else 2) for name in names]
    marks = np.array(known, np.int8)[codes]
    heading = grid.headings[column]
    grid.refuse(
        marks == 2,
        lambda row: (
            f"{heading!r} is {names[codes[row]][:40]!r}, not 1, 0 or -1. "
            f'If it is no behaviour, give --column ignore="{heading}".'
        ),
    )
    return marks


def write(sheets: Sequence[Sheet], labels: list[str] | None = None) -> bytes:
    (sheet,) = sheets
    labels = labels or sheet.labels
    marks = np.column_stack([marks_of(sheet, label) for label in labels])
    background = np.where((marks == 1).any(axis=1), 0, np.where((marks == 0).all(axis=1), 1, UNWATCHED))
    columns = [("", np.arange(len(marks))), ("background", background), *zip(labels, marks.T, strict=True)]
    if sheet.scored:  # as SimBA marks a model's results
        columns[2:2] = [(f"Probability_{label}", scores_of(sheet, label)) for label in labels]
    if (disputed := conflicts_of(sheet)).any():
        columns.append(("conflict", disputed))
    headings, values = zip(*columns, strict=True)
    return csv_bytes(headings, zip(*(each.tolist() for each in values), strict=True))


def files(sheets: Sequence[Sheet]) -> dict[str, bytes]:
    """Each has the same columns."""
    labels = labels_of(sheets)
    return {f"{stem}_labels.csv": write([sheet], labels) for stem, sheet in stems(sheets)}
