"""Reads a user's embeddings from Parquet: columns `video`, `embedding` and, optionally, `frame`."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from nextclip.values.errors import InvalidArgument
from nextclip.values.limits import LARGEST_MESSAGE
from nextclip.values.requests.embeddings import VideoEmbeddings


def read_embeddings(path: Path) -> tuple[int, list[VideoEmbeddings]]:
    """Their length, and each video's. Without `frame`, a video has one row, which stands for all of it."""
    try:
        table = pq.read_table(path)
        table = table.rename_columns([name.strip().lower() for name in table.column_names])
        if missing := {"video", "embedding"}.difference(table.column_names):
            raise InvalidArgument(
                f"{path} has no column {min(missing)!r}. It needs `video`, `embedding` (a list of numbers) "
                f"and, for more than one row a video, `frame`; it has {', '.join(table.column_names)}."
            )
        timed = "frame" in table.column_names
        names = table["video"].cast(pa.string()).to_pylist()
        frames = table["frame"].cast(pa.int32()).to_pylist() if timed else [0] * len(names)
        embeddings = table["embedding"].cast(pa.large_list(pa.float32()))
    except (OSError, KeyError, pa.ArrowException) as error:
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else error
        raise InvalidArgument(f"{path} cannot be read as a Parquet table of embeddings: {cause}") from error
    if not names:
        raise InvalidArgument(f"{path} has no rows.")
    lengths = pc.list_value_length(embeddings).fill_null(0).to_numpy()
    width = int(np.bincount(lengths).argmax())
    rows: dict[str, list[int]] = defaultdict(list)
    for row, (name, frame) in enumerate(zip(names, frames, strict=True)):
        if not name or frame is None:
            raise InvalidArgument(f"Row {row + 1} of {path} has no {'frame' if name else 'video'}.")
        if lengths[row] != width:
            raise InvalidArgument(
                f"Row {row + 1} of {path} ({name!r}) has an embedding of {lengths[row]} numbers, where the "
                f"others have {width}."
            )
        if not timed and name in rows:
            raise InvalidArgument(f"{path} has several rows for {name!r}, so it needs a column `frame`.")
        rows[name].append(row)
    values = pc.list_flatten(embeddings).to_numpy().astype("<f4", copy=False).reshape(len(names), width)
    return width, [
        VideoEmbeddings(name, tuple(frames[row] for row in own), values[own].tobytes())
        for name, own in rows.items()
    ]


def in_parts(videos: list[VideoEmbeddings]) -> list[tuple[VideoEmbeddings, ...]]:
    """As many videos at a time as fit in a message."""
    parts: list[list[VideoEmbeddings]] = []
    room = 0
    for video in videos:
        size = len(video.values) + 5 * len(video.frames) + len(video.video)
        if size > room:
            parts.append([])
            room = LARGEST_MESSAGE // 2
        parts[-1].append(video)
        room -= size
    return [tuple(part) for part in parts]
