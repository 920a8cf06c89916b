"""The table of `csv`, as Parquet."""

import io
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from nextclip.formats.cells import Grid
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.sheets import Sheet
from nextclip.formats.table_reading import read_rows
from nextclip.formats.table_writing import COLUMNS, table_of
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import LARGEST_LABEL_FILE, MOST_IMPORTED_ROWS, ImportOptions
from nextclip.values.limits import check_count

_TYPES = {str: pa.string(), int: pa.int32(), float: pa.float64(), bool: pa.bool_()}


def recognises(document: Document, _options: ImportOptions) -> bool:
    return document.syntax == "parquet"


def read(document: Document, findings: Findings) -> None:
    try:
        file = pq.ParquetFile(pa.BufferReader(document.content))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_count(file.metadata.num_rows, MOST_IMPORTED_ROWS, "rows")
        check_count(sum(group.total_byte_size for group in groups), 4 * LARGEST_LABEL_FILE, "unpacked bytes")
        nested = [field.name for field in file.schema_arrow if pa.types.is_nested(field.type)]
        table = file.read([name for name in file.schema_arrow.names if name not in nested])
        table.validate(full=True)
        if nested:
            findings.note(f"Columns of lists or records were not read: {', '.join(map(repr, nested))}.")
        read_rows(Grid(table.column_names, table, np.arange(1, len(table) + 1), "row"), document, findings)
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise InvalidArgument(f"this is not a Parquet table of labels ({error}).") from None


def write(sheets: Sequence[Sheet]) -> bytes:
    headings, rows = table_of(sheets)
    schema = pa.schema((name, _TYPES[COLUMNS[name]]) for name in headings)
    file = io.BytesIO()
    pq.write_table(pa.table(list(zip(*rows, strict=True)) or [()] * len(schema), schema=schema), file)
    return file.getvalue()
