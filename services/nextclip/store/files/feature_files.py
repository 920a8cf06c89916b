"""Feature streams as Parquet files: `features/<stream>-<version>/<part>.parquet`.

All of it can be made again from the videos. A file appears whole or not at all.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from nextclip.store.files.storage import Storage
from nextclip.values.streams import DamagedFile

Columns = Mapping[str, NDArray[Any]]
"""Arrays of equal length. A two-dimensional one is stored as a column of fixed-size binary rows."""


FOLDER = "features"


@dataclass(frozen=True)
class FeatureFiles:
    storage: Storage

    def write(self, stream: str, name: str, columns: Columns) -> None:
        with self.storage.scratch() as scratch:
            pq.write_table(_to_table(columns), scratch, **_OPTIONS)
            self.storage.put(scratch, _path(stream, name))

    def read(self, stream: str, name: str) -> Columns:
        try:
            with self.storage.open(_path(stream, name)) as file:
                whole = pa.BufferReader(file.read_buffer())  # on S3, one request and not one for each column
            return _to_columns(pq.ParquetFile(whole, page_checksum_verification=True).read(use_threads=False))
        except (OSError, pa.ArrowException) as error:
            raise DamagedFile(stream, name) from error

    def listed(self) -> set[tuple[str, str]]:
        """The stream and name of each file that is not empty."""
        paths = (PurePosixPath(file.name) for file in self.storage.files(FOLDER) if file.size)
        return {("/".join(path.parts[1:-1]), path.stem) for path in paths if path.suffix == ".parquet"}

    def delete(self, stream: str, name: str) -> None:
        self.storage.delete(_path(stream, name))

    def delete_stream(self, stream: str) -> None:
        self.storage.delete_folder(f"{FOLDER}/{stream}")


def _path(stream: str, name: str) -> str:
    return f"{FOLDER}/{stream}/{name}.parquet"


_OPTIONS = {
    "compression": "zstd",
    "compression_level": 1,
    "use_dictionary": False,
    "write_statistics": False,
    "write_page_checksum": True,
}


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
