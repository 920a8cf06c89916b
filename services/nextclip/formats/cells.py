"""Turns delimited text into columns of text or numbers."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from al_core.arrays import Bools, Floats, Ints
from nextclip.formats.documents import Place, refuse
from nextclip.formats.numbers import readings
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import MOST_IMPORTED_ROWS
from nextclip.values.limits import check_count

FORMULA = ("=", "+", "-", "@", "\t", "\r")
"""A spreadsheet runs a cell that starts with one of these."""
_TITLE_LINES = 60
_MOST_COLUMNS = 5000

Row = tuple[int, str, list[str]]
"""How many lines come before it, its separator, and its cells."""


@dataclass(frozen=True)
class Grid:
    """Columns of equal length, without the empty rows."""

    headings: Sequence[str]
    table: Any
    """An Arrow table. Text is trimmed, and null where the cell is empty."""
    lines: Ints
    noun: str = "line"
    remarks: int = 0
    """How many lines were passed over as comments."""

    @property
    def place(self) -> Place:
        return lambda row: f"{self.noun} {self.lines[row]}"

    def where(self, keep: Bools) -> "Grid":
        return self if keep.all() else replace(self, table=self.table.filter(keep), lines=self.lines[keep])

    def refuse(self, wrong: Bools, cause: Place) -> None:
        refuse(wrong, self.place, cause)

    def filled(self, column: int | None) -> Bools:
        return np.asarray(self._column(column).is_valid().to_numpy(zero_copy_only=False), np.bool_)

    def names(self, column: int | None) -> tuple[list[str], Ints]:
        """The different texts in a column, and which of them each row has."""
        coded = self._column(column).cast(pa.string()).fill_null("").dictionary_encode()
        texts = coded.dictionary.to_pylist()
        texts = [unguarded(text) for text in texts] if self.noun == "line" else texts
        return texts, coded.indices.to_numpy().astype(np.int64)

    def texts(self, column: int | None) -> list[str]:
        names, codes = self.names(column)
        return [names[code] for code in codes.tolist()]

    def numbers(
        self,
        column: int | None,
        what: str,
        whole: bool = False,
        clock: bool = False,
        fits: Callable[[Floats], Bools] | None = None,
    ) -> Floats:
        """NaN where a cell is empty. `fits` says which values are possible, to settle the like of 1,234."""
        cells = self._column(column)
        if pa.types.is_duration(cells.type):
            cells = pc.divide(cells.cast(pa.duration("ns")).cast(pa.int64()), 1e9)
        try:
            values = cells.cast(pa.int64() if whole else pa.float64()).cast(pa.float64())
            found: Floats = np.asarray(values.to_numpy(zero_copy_only=False), np.float64)
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            found = self._spelt(column, what, whole, clock, fits)
        self.refuse(np.abs(found) >= 2**31, lambda row: f"the {what} {cells[row]} is too large.")
        return found

    def _spelt(
        self, column: int | None, what: str, whole: bool, clock: bool, fits: Callable[[Floats], Bools] | None
    ) -> Floats:
        texts, codes = self.names(column)

        def refuse_cells(wrong: Bools, cause: object) -> None:
            self.refuse(wrong, lambda row: f"the {what} {texts[codes[row]][:40]!r} {cause}")

        values = np.empty((len(texts), 2))
        for code, text in enumerate(texts):
            try:
                values[code] = readings(text, clock)
            except ValueError as error:
                refuse_cells(codes == code, error)
        few, many = values[codes].T
        refuse_cells(np.isinf(many), "is too large.")
        unsure = few < many
        refuse_cells(~unsure & whole & (few % 1 > 0), "is not a whole number.")
        options = [each for each in (few, many) if not (whole and (each % 1 > 0).any())]
        options = [each for each in options if fits is None or fits(each)[unsure].all()]
        if len(options) == 2 and unsure.any():
            mark = "," if "," in texts[codes[unsure.argmax()]] else "."
            decimal = self._decimal_mark() or ("." if mark == "." and not whole else None)
            options = [few if mark == decimal else many] if decimal else []
        refuse_cells(unsure & (not options), "could be read in two ways. Write it without a thousands mark.")
        return np.asarray(options[0])

    def _decimal_mark(self) -> str | None:
        """The one that the cells show beyond doubt, if any."""
        texts = [column for column in self.table.columns if pa.types.is_string(column.type)]
        shown = {
            mark: rf"^-?(0[{mark}]\d+|\d+[{mark}](\d\d?|\d{{4,}})|\d{{4,}}[{mark}]\d+)$" for mark in ".,"
        }
        marks = [
            m for m in shown if any(pc.any(pc.match_substring_regex(t, shown[m])).as_py() for t in texts)
        ]
        return marks[0] if len(marks) == 1 else None

    def _column(self, column: int | None) -> Any:
        if column is None or column >= self.table.num_columns:
            return pa.nulls(len(self.lines), pa.float64())
        return self.table.column(column).combine_chunks()


def unguarded(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it as a formula."""
    return text[1:] if text.startswith("'") and text.lstrip("'").startswith(FORMULA) else text


@lru_cache(maxsize=1024)
def _separators(layout: str) -> list[str]:
    """Commas and spaces are inside cells too, so they come last."""
    found = []
    for kind in ("\t;|", ",", " "):
        with contextlib.suppress(csv.Error):
            found.append(csv.Sniffer().sniff(layout, kind).delimiter)
    return found


@lru_cache(maxsize=1)
def _rows_of(top: str) -> list[Row]:
    rows = []
    for skipped, line in enumerate(itertools.islice(io.StringIO(top, None), _TITLE_LINES)):
        for separator in _separators(re.sub(r"[^\t;|, ]+", "x", line[:200])):
            with contextlib.suppress(csv.Error):
                cells = next(csv.reader([line.strip(" \n")], delimiter=separator, skipinitialspace=True), [])
                rows.append((skipped, separator, [cell.strip() for cell in cells] or [""]))
    return rows


def first_rows(text: str) -> list[Row]:
    """The lines at the top, each split in the ways that it allows."""
    return _rows_of(text[:200_000])


def first_row(text: str, fits: Callable[[list[str]], bool]) -> Row | None:
    """The first row that `fits`, below any titles."""
    return next((row for row in first_rows(text) if fits(row[2])), None)


def read_grid(text: str, skipped: int, separator: str, headings: Sequence[str] = ()) -> Grid:
    """Everything below the first `skipped` lines."""
    file = io.StringIO(text.rstrip("\x1a"), None)
    reader = csv.reader(itertools.islice(file, skipped, None), delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    ends = [0]
    try:
        for row in itertools.islice(reader, MOST_IMPORTED_ROWS + 1):
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error as error:
        raise InvalidArgument(f"line {skipped + ends[-1] + 1}: {error}. Is a quote left open?") from None
    check_count(len(rows), MOST_IMPORTED_ROWS, "rows")
    lines = np.array(ends[:-1], np.int64) + skipped + 1
    if len(rows) < ends[-1] and rows[-1][-1:] and rows[-1][-1].endswith("\n"):
        raise InvalidArgument(f"line {lines[-1]}: a quote is left open.")
    for long in np.flatnonzero(np.diff(ends) > 1).tolist():  # a note may run on, but not over whole rows
        inside = [line for cell in rows[long] for line in cell.split("\n")[1:]]
        if any(line.count(separator) >= max(len(rows[long]) - 1, 1) for line in inside):
            raise InvalidArgument(f"line {lines[long]}: a quote is left open, and takes in the rows below.")

    lists = pa.array(rows, pa.list_(pa.string()))
    cells = pc.utf8_trim(lists.values, " \t\n\xa0\u200b\ufeff\u3000")
    starts, lengths = lists.offsets.to_numpy()[:-1], lists.value_lengths().to_numpy()
    empty = np.append(pc.binary_length(cells).to_numpy() == 0, True)
    width = max(int(lengths.max(initial=1)), len(headings))
    check_count(width, _MOST_COLUMNS, "columns")
    check_count(width * len(rows), 20 * MOST_IMPORTED_ROWS, "cells")
    columns, used = {}, np.zeros(len(rows), np.bool_)
    for column in range(width):
        at = np.where(column < lengths, starts + column, -1)
        columns[str(column)] = cells.take(pa.array(at, mask=empty[at]))
        used |= ~empty[at]
    remarks = np.asarray(pc.match_substring_regex(columns["0"], "^(#( |$)|```)").fill_null(False))
    grid = Grid(headings, pa.table(columns), lines, remarks=int(remarks.sum())).where(used & ~remarks)
    for column in range(len(headings), width) if headings else ():
        grid.refuse(
            grid.filled(column),
            lambda _: f"there are more cells than headings. Quote a cell that holds {separator!r}.",
        )
    return grid
