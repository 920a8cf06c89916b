"""Feature streams as Parquet files: `features/<stream>-<version>/<video id>.parquet`.

All of it can be made again from the videos. A file appears whole or not at all.
"""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from nextclip.store.files.storage import Storage

Columns = Mapping[str, NDArray[Any]]
"""Arrays of equal length. A two-dimensional one is stored as a column of fixed-size binary rows."""


@dataclass(frozen=True)
class FeatureFiles:
    storage: Storage

    @contextlib.contextmanager
    def writing(self, stream: str, name: str) -> Iterator[Callable[[Columns], None]]:
        """Yields a function that appends rows; call it at least once."""
        with self.storage.scratch() as scratch:
            with contextlib.ExitStack() as closing:
                writers: list[pq.ParquetWriter] = []

                def append(columns: Columns) -> None:
                    table = _to_table(columns)
                    if not writers:
                        writers.append(
                            closing.enter_context(pq.ParquetWriter(scratch, table.schema, **_OPTIONS))
                        )
                    if len(table):
                        writers[0].write_table(table)

                yield append
            self.storage.put(scratch, _path(stream, name))

    def write(self, stream: str, name: str, columns: Columns) -> None:
        with self.writing(stream, name) as append:
            append(columns)

    def read(self, stream: str, name: str) -> Columns:
        with self.storage.open(_path(stream, name)) as file:
            whole = pa.BufferReader(file.read_buffer())  # on S3, one request rather than one for each column
        return _to_columns(pq.ParquetFile(whole).read(use_threads=False))

    def batches(self, stream: str, name: str) -> Iterator[Columns]:
        """The rows as they were appended, so that a long video is never in memory at once."""
        with self.storage.open(_path(stream, name)) as source:
            file = pq.ParquetFile(source)
            for group in range(file.num_row_groups):
                yield _to_columns(file.read_row_group(group, use_threads=False))

    def delete(self, stream: str) -> None:
        self.storage.delete_folder(f"features/{stream}")


def _path(stream: str, name: str) -> str:
    return f"features/{stream}/{name}.parquet"


_OPTIONS = {"compression": "zstd", "compression_level": 1, "use_dictionary": False, "write_statistics": False}


def _to_table(columns: Columns) -> pa.Table:
    fields, arrays = [], []
    for name, values in columns.items():
        if values.ndim == 1:
            arrays.append(pa.array(values))
        else:
            rows = pa.py_buffer(np.ascontiguousarray(values).reshape(-1))
            kind = pa.binary(values.shape[1] * values.itemsize)
            arrays.append(pa.Array.from_buffers(kind, len(values), [None, rows]))
        fields.append(pa.field(name, arrays[-1].type, nullable=False, metadata={"dtype": values.dtype.str}))
    return pa.Table.from_arrays(arrays, schema=pa.schema(fields))


def _to_columns(table: pa.Table) -> Columns:
    columns = {}
    for field, chunks in zip(table.schema, table.columns, strict=True):
        dtype, array = np.dtype(field.metadata[b"dtype"].decode()), chunks.combine_chunks()
        width = field.type.byte_width // dtype.itemsize
        values = np.frombuffer(array.buffers()[1] or b"", dtype, len(array) * width)
        columns[field.name] = (
            values.reshape(-1, width) if pa.types.is_fixed_size_binary(field.type) else values
        )
    return columns
