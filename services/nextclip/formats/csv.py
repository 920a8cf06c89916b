"""Delimited text with a row for each action, negative, key frame and detection."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from nextclip.formats.cells import Grid, first_rows
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.headings import Columns, find_header, read_table
from nextclip.formats.sheets import Sheet
from nextclip.formats.table_reading import read_rows
from nextclip.formats.table_writing import csv_bytes, table_of
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import ImportOptions


def recognises(document: Document, options: ImportOptions) -> bool:
    return find_header(document, options) is not None


def read(document: Document, findings: Findings) -> None:
    if not (header := find_header(document, findings.options)):
        first = next((cells for _, _, cells in first_rows(document.text)), ["HEADING"])[0][:40]
        raise InvalidArgument(
            "there is no header row. It needs the columns video, label, start_frame and end_frame (or "
            f'start_seconds and end_seconds). Name yours, as in --column video="{first}".'
        )
    for table in _tables(read_table(document, header, findings), findings):
        read_rows(table, document, findings)


def _tables(grid: Grid, findings: Findings) -> Iterator[Grid]:
    """Files that were joined have a header each, perhaps of other columns. It is a row without a digit."""
    wordy = np.ones(len(grid.lines), np.bool_)
    for column in reversed(range(len(grid.headings))):
        names, codes = grid.where(wordy).names(column)
        wordy[wordy] = np.array([not re.search(r"\d", text) for text in names], np.bool_)[codes]
    cells = zip(*(grid.where(wordy).texts(column) for column in range(len(grid.headings))), strict=True)
    headers, belongs = {tuple(grid.headings): 0}, np.zeros(len(grid.lines), np.int64)
    naming = [
        at
        for role, at in Columns.of(grid.headings, findings.options).at.items()
        if role in ("video", "label")
    ]
    for row, texts in zip(np.flatnonzero(wordy).tolist(), cells, strict=True):
        if len(Columns.of(texts, findings.options).at) >= 3 or list(texts) == grid.headings:
            belongs[row + 1 :], belongs[row] = headers.setdefault(texts, len(headers)), -1
        elif row == 0 and not any(texts[at] for at in naming):
            findings.notes["{} passed over, as naming units.|line"] += 1
            belongs[row] = -1
    for headings, number in headers.items():
        yield replace(grid.where(belongs == number), headings=headings)


def write(sheets: Sequence[Sheet]) -> bytes:
    return csv_bytes(*table_of(sheets))
