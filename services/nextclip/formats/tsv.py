"""The table of `csv`, with tabs between its cells."""

from collections.abc import Sequence

from nextclip.formats.csv import read
from nextclip.formats.sheets import Sheet
from nextclip.formats.table_writing import csv_bytes, table_of

__all__ = ["read", "write"]


def write(sheets: Sequence[Sheet]) -> bytes:
    return csv_bytes(*table_of(sheets), separator="\t")
