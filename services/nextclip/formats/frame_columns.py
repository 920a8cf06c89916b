"""A row for each frame and a column for each behaviour, as DeepEthogram and SimBA have it.

A cell is 1, 0, or -1 where nobody looked. SimBA's files have a column for each feature before these.
"""

import itertools
import re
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
_OWN = ("background", "conflict")
# SimBA's last features count unsure body parts, and are often 0 or 1.
_NO_BEHAVIOUR = re.compile(r"background|conflict|time(stamp)?s?|seconds|(probability|lowprobdetections).*")


def _header(document: Document, options: ImportOptions) -> Row | None:
    """A row of words that are not those of spans or boxes, above a row with marks."""
    rows = {row[:2]: row[2] for row in first_rows(document.text)} if document.syntax == "text" else {}
    for (line, separator), cells in rows.items():
        if not any(map(str.isalpha, "".join(cells[-2:]))):
            continue
        below = next((rows[at, separator] for at in range(line + 1, line + 4) if (at, separator) in rows), [])
        words = [key(cell) for cell in cells]
        if len(below) != len(cells) or "id" in words or any(word.isdigit() for word in words):
            continue
        marked = [word for word, cell in zip(words, below, strict=True) if cell.casefold() in _MARKS]
        roles = Columns.of(cells, ImportOptions()).at.keys()
        counted = "frame" in roles or not set(words).isdisjoint(_INDEXES) or len(marked) == len(words)
        named = Columns.of(cells, options).at.keys() <= {"video", "frame", "label"}
        if counted and named and roles <= {"video", "frame"} and set(marked) - {*_INDEXES, "frame"}:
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
    index = [
        {"frame": column}
        for column, word in enumerate(keys)
        if word in _INDEXES and grid.filled(column).any()
    ]
    columns = Columns(index[0] | at if index else at, {}, found.ignored, [])
    check_columns(grid.headings, columns, findings.options)
    behaviours = _behaviours(grid, columns, findings.options)
    own = [column for column, word in enumerate(keys) if word in _OWN]
    named = Columns(columns.at | {"label": behaviours[0]}, {}, columns.ignored, [])
    report_unused(grid, named, [*columns.at.values(), *behaviours, *own], findings)
    grid, videos = labelled_rows(grid, columns, document, findings)
    for video in np.unique(videos).tolist():
        part = grid.where(videos == video)
        frames = frames_in(part, columns.at.get("frame"), video, findings)
        repeated = np.ones(len(frames), np.bool_)
        repeated[np.unique(frames, return_index=True)[1]] = False
        part.refuse(repeated & (frames >= 0), lambda _: "this frame has a row already.")
        for column in behaviours:
            marks = np.full(findings.videos[video].row.frames + 1, UNWATCHED, np.int8)
            marks[frames] = _marks(part, column)
            add_marks(findings, video, unguarded(grid.headings[column]), marks[:-1], part.place(0))


def _behaviours(grid: Grid, columns: Columns, options: ImportOptions) -> list[int]:
    """Those that the user named, or else the last columns, as far back as they hold marks."""
    keys = [key(heading) for heading in grid.headings]
    if named := {key(heading) for role, heading in mapped(options) if role == "label"}:
        return [column for column, word in enumerate(keys) if word in named]
    passed = {*columns.ignored, *columns.at.values()}
    others = [at for at, word in enumerate(keys) if at not in passed and not _NO_BEHAVIOUR.fullmatch(word)]
    others = [at for at in others if grid.filled(at).any() and not _holds_words(grid, at)]
    features = max((at for at, word in enumerate(keys) if word.startswith("lowprobdetections")), default=-1)
    found = list(itertools.takewhile(lambda at: at > features and _holds_marks(grid, at), reversed(others)))[
        ::-1
    ]
    after_features = any(heading.endswith("_x") for heading in grid.headings)
    if not found or (found != others and not after_features):
        guess = grid.headings[found[0]] if found else "HEADING"
        raise InvalidArgument(
            f'it is not clear which columns are behaviours. Name each: --column label="{guess}".'
        )
    return found


def _holds_words(grid: Grid, column: int) -> bool:
    return all(
        re.search(r"[^\W\d]", name) and name.casefold() not in _MARKS
        for name in grid.names(column)[0]
        if name
    )


def _holds_marks(grid: Grid, column: int) -> bool:
    """One other value among them is a slip, to be refused, and does not make it a feature."""
    return sum(name.casefold() not in _MARKS.keys() | NOTHING for name in grid.names(column)[0]) <= 1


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
