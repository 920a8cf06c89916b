"""Feature streams as Parquet files: `<stream>-<version>/<video id>.parquet`.

All of it can be made again from the videos. A file appears whole or not at all.
"""

import contextlib
import secrets
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.fs
import pyarrow.parquet as pq
from numpy.typing import NDArray

Columns = Mapping[str, NDArray[Any]]
"""Arrays of equal length. A two-dimensional one is stored as a column of fixed-size binary rows."""


class FeatureFiles:
    def __init__(self, folder: Path) -> None:
        self._files = pyarrow.fs.LocalFileSystem()
        self._root = PurePosixPath(folder.absolute().as_posix())

    @contextlib.contextmanager
    def writing(self, stream: str, name: str) -> Iterator[Callable[[Columns], None]]:
        """Yields a function that appends rows; call it at least once."""
        self._files.create_dir(str(self._root / stream))
        unfinished = str(self._root / stream / f".{name}.{secrets.token_hex(4)}")
        writers: list[pq.ParquetWriter] = []

        def append(columns: Columns) -> None:
            table = _to_table(columns)
            if not writers:
                writers.append(pq.ParquetWriter(unfinished, table.schema, self._files, **_OPTIONS))
            if len(table):
                writers[0].write_table(table)

        try:
            yield append
            writers[0].close()
        except BaseException:
            if writers:
                with contextlib.suppress(OSError):
                    writers[0].close()
                self._files.delete_file(unfinished)
            raise
        self._files.move(unfinished, self._path(stream, name))

    def write(self, stream: str, name: str, columns: Columns) -> None:
        with self.writing(stream, name) as append:
            append(columns)

    def read(self, stream: str, name: str) -> Columns:
        with pq.ParquetFile(self._path(stream, name), filesystem=self._files) as file:
            return _to_columns(file.read(use_threads=False))

    def batches(self, stream: str, name: str) -> Iterator[Columns]:
        """The rows as they were appended, so that a long video is never in memory at once."""
        with pq.ParquetFile(self._path(stream, name), filesystem=self._files) as file:
            for group in range(file.num_row_groups):
                yield _to_columns(file.read_row_group(group, use_threads=False))

    def delete(self, stream: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            self._files.delete_dir(str(self._root / stream))

    def _path(self, stream: str, name: str) -> str:
        return str(self._root / stream / f"{name}.parquet")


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
