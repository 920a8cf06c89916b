"""Turns delimited text into columns, and their cells into numbers, as people and spreadsheets write them."""

import csv
import io
import itertools
import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from al_core.arrays import Bools, Floats, Ints
from nextclip.formats.documents import Place
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import MOST_IMPORTED_ROWS
from nextclip.values.limits import check_count

FORMULA = ("=", "+", "-", "@", "\t", "\r")
"""A spreadsheet runs a cell that starts with one of these."""
_SEPARATORS = ",;\t| "
_TITLE_LINES = 50
_MOST_COLUMNS = 1000
_LONGEST_NUMBER = 100  # characters; the patterns below take quadratic time
_NOTHING = {"", "-", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"}
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):([0-5]?\d(?:[.,]\d+)?)")
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,' \u2019\xa0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # a thousand and more, or a few and a fraction


@dataclass(frozen=True)
class Grid:
    """Columns of equal length, without the empty rows."""

    headings: Sequence[str]
    table: Any
    """An Arrow table. Text is trimmed, and null where the cell is empty."""
    lines: Ints
    noun: str = "line"

    @property
    def place(self) -> Place:
        return lambda row: f"{self.noun} {self.lines[row]}"

    def where(self, keep: Bools) -> "Grid":
        return (
            self if keep.all() else Grid(self.headings, self.table.filter(keep), self.lines[keep], self.noun)
        )

    def refuse(self, wrong: Bools, cause: Callable[[int], str]) -> None:
        if wrong.any():
            row = int(wrong.argmax())
            raise InvalidArgument(f"{self.place(row)}: {cause(row)}")

    def filled(self, column: int | None) -> Bools:
        return np.asarray(self._column(column).is_valid().to_numpy(zero_copy_only=False), np.bool_)

    def names(self, column: int | None) -> tuple[list[str], Ints]:
        """The different texts in a column, and which of them each row has."""
        coded = self._column(column).cast(pa.string()).fill_null("").dictionary_encode()
        return coded.dictionary.to_pylist(), coded.indices.to_numpy().astype(np.int64)

    def numbers(self, column: int | None, what: str, whole: bool = False, clock: bool = False) -> Floats:
        """NaN where a cell is empty. With `clock`, mm:ss and hh:mm:ss count as seconds."""
        cells = self._column(column)
        if pa.types.is_duration(cells.type):
            cells = pc.divide(cells.cast(pa.duration("ns")).cast(pa.int64()), 1e9)
        try:
            values = cells.cast(pa.int64() if whole else pa.float64()).cast(pa.float64())
            found: Floats = np.asarray(values.to_numpy(zero_copy_only=False), np.float64)
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            found = self._spelt(column, what, whole, clock)
        self.refuse(np.abs(found) >= 2**31, lambda row: f"the {what} {cells[row]} is too large.")
        return found

    def _spelt(self, column: int | None, what: str, whole: bool, clock: bool) -> Floats:
        texts, codes = self.names(column)
        decimal = self._decimal_mark()
        values = np.empty(len(texts))
        for code, text in enumerate(texts):
            try:
                values[code] = _number(
                    unicodedata.normalize("NFKC", text).lstrip("'").replace("\u2212", "-"),
                    decimal,
                    whole,
                    clock,
                )
            except ValueError as error:
                row = int((codes == code).argmax())
                raise InvalidArgument(f"{self.place(row)}: the {what} {text[:40]!r} {error}") from None
        return values[codes]

    def _decimal_mark(self) -> str | None:
        """The one that the cells show beyond doubt, if any."""
        texts = [column for column in self.table.columns if pa.types.is_string(column.type)]
        marks = [
            mark
            for mark in ".,"
            if any(
                pc.any(
                    pc.match_substring_regex(cells, rf"^-?(0[{mark}]\d+|\d+[{mark}](\d\d?|\d{{4,}}))$")
                ).as_py()
                for cells in texts
            )
        ]
        return marks[0] if len(marks) == 1 else None

    def _column(self, column: int | None) -> Any:
        if column is None or column >= self.table.num_columns:
            return pa.nulls(len(self.lines), pa.float64())
        return self.table.column(column).combine_chunks()


def _number(text: str, decimal: str | None, whole: bool, clock: bool) -> float:
    if len(text) > _LONGEST_NUMBER:
        raise ValueError("is too long for a number.")
    if text.casefold() in _NOTHING:
        return math.nan
    if clock and (time := _CLOCK.fullmatch(text)):
        return int(time[1] or 0) * 3600 + int(time[2]) * 60 + float(time[3].replace(",", "."))
    text = re.sub(r"\s*s(ec(onds?)?)?$", "", text) if clock else text
    if _EITHER.fullmatch(text) and decimal is None:
        raise ValueError("could be read in two ways. Write numbers without a thousands separator.")
    if (grouped := _GROUPED.fullmatch(text)) and grouped[1] != decimal:
        text = text.replace(grouped[1], "")
    if not _NUMBER.fullmatch(text):
        raise ValueError("is not a time. Write seconds, mm:ss or hh:mm:ss." if clock else "is not a number.")
    value = float(text.replace(",", "."))
    if whole and not value.is_integer():
        raise ValueError("is not a whole number.")
    return value


def first_row(text: str, fits: Callable[[list[str]], bool]) -> tuple[int, str, list[str]] | None:
    """The first row that `fits`, below any titles: how many lines precede it, its separator, its cells."""
    for skipped, line in enumerate(itertools.islice(io.StringIO(text[:200_000], None), _TITLE_LINES)):
        for separator in _SEPARATORS:
            row = next(
                csv.reader([line[:100_000].strip(" \n")], delimiter=separator, skipinitialspace=True), []
            )
            if fits(cells := [cell.strip() for cell in row]):
                return skipped, separator, cells
    return None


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

    lists = pa.array(rows, pa.list_(pa.string()))
    cells = pc.utf8_trim(lists.values, " \t\n\xa0\u200b\ufeff\u3000")
    starts, lengths = lists.offsets.to_numpy()[:-1], lists.value_lengths().to_numpy()
    empty = np.append(pc.binary_length(cells).to_numpy() == 0, True)
    width = int(lengths.max(initial=0))
    check_count(width, _MOST_COLUMNS, "columns")
    check_count(width * len(rows), 20 * MOST_IMPORTED_ROWS, "cells")
    columns, used = {}, np.zeros(len(rows), np.bool_)
    for column in range(max(width, len(headings), 1)):
        at = np.where(column < lengths, starts + column, -1)
        columns[str(column)] = cells.take(pa.array(at, mask=empty[at]))
        used |= ~empty[at]
    grid = Grid(headings, pa.table(columns), lines)
    remarks = (
        pc.match_substring_regex(columns["0"], "^(#( |$)|```)")
        .fill_null(False)
        .to_numpy(zero_copy_only=False)
    )
    return grid.where(used & ~remarks)


def plain(number: float) -> str:
    """The shortest text that reads back as this number."""
    return repr(float(number)).removesuffix(".0")
