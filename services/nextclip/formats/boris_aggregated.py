"""BORIS's aggregated events: a row for each state, with its start and stop, and for each point event."""

from collections.abc import Sequence

import numpy as np

from nextclip.formats import boris_tables
from nextclip.formats.boris import Event, point_labels, written_bouts
from nextclip.formats.boris_tables import Table, notes
from nextclip.formats.box_rows import is_number
from nextclip.formats.cells import Row, first_row, read_grid
from nextclip.formats.documents import Document
from nextclip.formats.ethograms import Bout
from nextclip.formats.findings import Findings
from nextclip.formats.library import without_ending
from nextclip.formats.sheets import Sheet
from nextclip.formats.table_writing import csv_bytes
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import ImportOptions

__all__ = ["notes", "read", "recognises", "write"]

_LAST_HEADINGS = (
    *("Subject", "Behavior", "Behavioral category", "Modifiers", "Behavior type"),
    *("Start (s)", "Stop (s)", "Duration (s)", "Comment start", "Comment stop"),
)


def _header(document: Document) -> Row | None:
    """How many lines come before the events, the separator and the headings. Some versions write none."""
    if row := boris_tables.header_with(document, {"behavior"}, {"starts"}, {"behaviortype", "observationid"}):
        return row[0] + 1, row[1], row[2]
    if document.syntax != "text" or not (row := first_row(document.text, _is_event)):
        return None
    headings = ["Observation id", *[""] * (len(row[2]) - len(_LAST_HEADINGS) - 1), *_LAST_HEADINGS]
    for at, cell in enumerate(row[2][1 : -len(_LAST_HEADINGS) - 1], 1):
        if without_ending(cell) != cell:
            headings[at : at + 2] = "Media file", "Total length"
    return row[0], row[1], headings


def _is_event(cells: list[str]) -> bool:
    return len(cells) > len(_LAST_HEADINGS) and cells[-6] in ("STATE", "POINT") and is_number(cells[-5])


def recognises(document: Document, _options: ImportOptions) -> bool:
    return _header(document) is not None


def read(document: Document, findings: Findings) -> None:
    if not (header := _header(document)):
        raise InvalidArgument("there is no header row with BORIS's Behavior, Behavior type and Start (s).")
    boris_tables.read_observations(Table(read_grid(document.text, *header)), _bouts, document, findings)


def _bouts(table: Table) -> tuple[list[Event], list[Bout]]:
    kinds = [kind.upper() for kind in table.texts("behaviortype")]
    events = table.events("starts", kinds, "commentstart")
    states = Table(table.grid.where(np.array(kinds) != "POINT"))
    stops = iter(states.seconds("stops", "stop"))
    return events, [
        Bout(e.behaviour, e.seconds, e.seconds if e.status == "POINT" else next(stops), e.comment, e.place)
        for e in events
    ]


def write(sheets: Sequence[Sheet]) -> bytes:
    points = point_labels(sheets)
    rows = (
        [
            *boris_tables.first_cells(sheet, subject, label, "POINT" if label in points else "STATE"),
            *(start, end, "NA" if label in points else round(end - start, 3), sheet.file, comment, ""),
        ]
        for sheet in sheets
        for subject, (label, start, end, comment, _) in written_bouts(sheet, points)
    )
    last = "Start (s)", "Stop (s)", "Duration (s)", "Media file name", "Comment start", "Comment stop"
    return csv_bytes([*boris_tables.FIRST_HEADINGS, *last], rows)
