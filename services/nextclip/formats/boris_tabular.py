"""BORIS's tabular events: a row for each start, stop and point event."""

from collections.abc import Sequence

import numpy as np

from nextclip.formats import boris_tables
from nextclip.formats.boris import Event, bouts_of, point_labels, written_events
from nextclip.formats.boris_tables import Table, notes
from nextclip.formats.cells import Row, read_grid
from nextclip.formats.documents import Document
from nextclip.formats.ethograms import Bout
from nextclip.formats.findings import Findings
from nextclip.formats.sheets import Sheet
from nextclip.formats.table_writing import csv_bytes
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import ImportOptions

__all__ = ["notes", "read", "recognises", "write"]


def _header(document: Document) -> Row | None:
    return boris_tables.header_with(document, {"behavior"}, {"time"}, {"behaviortype", "status"})


def recognises(document: Document, _options: ImportOptions) -> bool:
    return _header(document) is not None


def read(document: Document, findings: Findings) -> None:
    if not (header := _header(document)):
        raise InvalidArgument("there is no header row with BORIS's Time, Behavior and Behavior type.")
    table = Table(read_grid(document.text, header[0] + 1, *header[1:]))
    boris_tables.read_observations(table, _bouts, document, findings, boris_tables.title_offset(document))


def _bouts(table: Table) -> tuple[list[Event], list[Bout]]:
    statuses = [status.upper() for status in table.texts("behaviortype", "status")]
    unknown = ~np.isin(statuses, ("START", "STOP", "POINT"))
    table.grid.refuse(unknown, lambda row: f"an event is START, STOP or POINT, not {statuses[row][:40]!r}.")
    events = table.events("time", statuses, "comment")
    return events, bouts_of(events)


def write(sheets: Sequence[Sheet]) -> bytes:
    points = point_labels(sheets)
    rows = (
        [*boris_tables.first_cells(sheet, e.subject, e.behaviour, e.status), e.seconds, sheet.file, e.comment]
        for sheet in sheets
        for e in written_events(sheet, points)
    )
    return csv_bytes([*boris_tables.FIRST_HEADINGS, "Time", "Media file name", "Comment"], rows)
