"""A row for each frame, with its label. Two labels make two rows, and none an empty cell."""

import json
from collections.abc import Iterator, Sequence

import numpy as np

from al_core.arrays import Ints
from nextclip.formats.cells import Grid
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.frame_marks import UNWATCHED, add_marks, conflicts_of, frames_in, marks_of, scores_of
from nextclip.formats.headings import Columns, find_header, key, read_table, report_unused
from nextclip.formats.numbers import NOTHING
from nextclip.formats.sheets import Sheet, labels_of
from nextclip.formats.table_reading import labelled_rows
from nextclip.formats.table_writing import csv_bytes
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import MOST_IMPORTED_ROWS, ImportOptions
from nextclip.values.labels import label_key
from nextclip.values.limits import check_count

_NO_LABEL = {*NOTHING, "background"}


def recognises(document: Document, options: ImportOptions) -> bool:
    roles = Columns.of(header[2], options).at.keys() if (header := find_header(document, options)) else set()
    return "frame" in roles and roles <= {"video", "frame", "label", "score"}


def read(document: Document, findings: Findings) -> None:
    header = find_header(document, findings.options)
    if not header or "frame" not in (columns := Columns.of(header[2], findings.options)).at:
        raise InvalidArgument("there is no header row. It needs the columns video, frame and label.")
    grid = read_table(document, header, findings)
    unwatched = next((at for at, heading in enumerate(header[2]) if key(heading) == "unwatched"), None)
    report_unused(grid, columns, {*columns.at.values(), unwatched or 0}, findings)
    grid, videos = labelled_rows(grid, columns, document, findings)
    names, codes = grid.names(columns.at.get("label"))
    usual = {label_key(names[code]): names[code] for code in np.argsort(np.bincount(codes), kind="stable")}
    labels = {word: name for word, name in usual.items() if word not in _NO_LABEL or findings.knows(name)}
    labels = labels if "label" in columns.at else {"": ""}
    check_count(len(labels) * len(findings.videos), MOST_IMPORTED_ROWS // 100, "pairs of a video and a label")
    order = np.argsort(videos, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(videos[order])) + 1) if len(order) else []:
        part = Grid(grid.headings, grid.table.take(rows), grid.lines[rows])
        _read_video(part, columns, unwatched, labels, int(videos[rows[0]]), findings)


def _read_video(
    grid: Grid,
    columns: Columns,
    unwatched: int | None,
    labels: dict[str, str],
    video: int,
    findings: Findings,
) -> None:
    frames = frames_in(grid, columns.at["frame"], video, findings)
    names, codes = grid.names(columns.at.get("label"))
    words = [label_key(name) for name in names]
    listed = np.unique(frames[frames >= 0])
    # A list of only the frames that show something is about the whole video, as a table of spans is.
    every_frame = bool(words - labels.keys()) or unwatched is not None or listed.max(initial=-1) < len(listed)
    findings.mentioned.update([] if every_frame else [(video, np.nan, np.nan)])
    skipped = _unwatched(grid, unwatched, frames)
    for word in labels if every_frame else dict.fromkeys(words):
        label = labels[word]
        marks = np.full(findings.videos[video].row.frames + 1, UNWATCHED if every_frame else 0, np.int8)
        marks[listed] = 0
        marks[skipped.get(label, [])] = UNWATCHED
        marks[frames[np.array([each == word for each in words])[codes]]] = 1
        add_marks(findings, video, label, marks[:-1], grid.place(0))


def _unwatched(grid: Grid, column: int | None, frames: Ints) -> dict[str, list[int]]:
    """Our own column lists the labels that nobody looked for in a frame."""
    texts, codes = grid.names(column)
    found: dict[str, list[int]] = {}
    for code, text in enumerate(texts):
        try:
            for label in json.loads(text or "[]"):
                found.setdefault(label, []).extend(frames[codes == code].tolist())
        except (ValueError, TypeError, RecursionError):
            grid.refuse(codes == code, lambda _: 'unwatched should be a list of labels, such as ["fall"].')
    return found


def write(sheets: Sequence[Sheet]) -> bytes:
    labels = labels_of(sheets)
    rows = [row for sheet in sheets for row in _rows(sheet, labels)]
    headings = ["video", "frame", "label", "unwatched", "score", "conflict"]
    kept = [at for at in range(len(headings)) if at < 3 or any(row[at] is not None for row in rows)]
    return csv_bytes([headings[at] for at in kept], ([row[at] for at in kept] for row in rows))


def _rows(sheet: Sheet, labels: list[str]) -> Iterator[tuple[object, ...]]:
    if not labels:
        return
    marks, disputed = np.column_stack([marks_of(sheet, label) for label in labels]), conflicts_of(sheet)
    scores = {label: scores_of(sheet, label) for label in labels} if sheet.scored else {}
    kinds, codes = np.unique(marks, axis=0, return_inverse=True)
    shown = [[labels[at] for at in np.flatnonzero(kind == 1)] or [""] for kind in kinds]
    unseen = [[labels[at] for at in np.flatnonzero(kind == UNWATCHED)] for kind in kinds]
    listed = [json.dumps(names, ensure_ascii=False) if names else None for names in unseen]
    for frame, code in enumerate(codes.ravel().tolist()):
        for label in shown[code] if len(unseen[code]) < len(labels) else ():
            score = (float(scores[label][frame]) if label else 0.0) if scores else None
            yield sheet.video.name, frame, label, listed[code], score, True if disputed[frame] else None
