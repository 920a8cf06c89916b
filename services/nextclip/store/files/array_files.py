"""Named arrays in an immutable file that is mapped into memory, not read. The format is Arrow's."""

import json
import tempfile
import zlib
from pathlib import Path

import numpy as np
import pyarrow as pa

from al_core.arrays import Named
from nextclip.store.files.storage import sync


def write_arrays(path: Path, arrays: Named) -> None:
    fields, columns = [], []
    for name, array in arrays.items():
        content = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
        about = json.dumps([array.dtype.str, array.shape, zlib.crc32(content.data)])
        columns.append(pa.LargeListArray.from_arrays([0, len(content)], content))
        fields.append(pa.field(name, columns[-1].type, metadata={"array": about}))
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        scratch, schema = Path(folder, path.name), pa.schema(fields)
        with pa.ipc.new_file(str(scratch), schema) as file:
            file.write_batch(pa.record_batch(columns, schema=schema))
        sync(scratch)
        scratch.replace(path)


def map_arrays(path: Path) -> Named | None:
    """None if the file is missing or damaged. The kernels check no index, so every byte is checked here."""
    try:
        with pa.memory_map(str(path)) as mapped:
            return parse_arrays(mapped)
    except OSError:
        return None


def parse_arrays(source: pa.NativeFile) -> Named | None:
    arrays = {}
    try:
        batch = pa.ipc.open_file(source).get_batch(0)
        batch.validate()
        for field, column in zip(batch.schema, batch.columns, strict=True):
            kind, shape, checksum = json.loads(field.metadata[b"array"])
            content = column.values.to_numpy()
            if zlib.crc32(content) != checksum:
                return None
            arrays[field.name] = content.view(kind).reshape(shape)
    except (OSError, pa.ArrowException, ValueError, TypeError, KeyError):
        return None
    return arrays
