"""Writes CSV and Parquet: a row for each action, negative, key frame and detection."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa
import pyarrow.parquet as pq

from nextclip.formats.cells import FORMULA, plain
from nextclip.formats.sheets import Sheet
from nextclip.values.detections import Detection

_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("video", "label")]
    + [(name, pa.int32()) for name in ("start_frame", "end_frame")]
    + [(name, pa.float64()) for name in "xywh"]
    + [(name, pa.int32()) for name in ("watched_start", "watched_end", "track")]
    + [("score", pa.float64())]
)


def _rows(sheets: Sequence[Sheet]) -> Iterator[tuple[object, ...]]:
    none, tracks = (None,) * 4, 0
    for sheet in sheets:
        name = sheet.video.name
        for label, viewing in sheet.viewings:
            whole = (viewing.start, viewing.end) == (0, sheet.video.row.frames)
            rest = (*(none[:2] if whole else (viewing.start, viewing.end)), None, None)
            for action in viewing.actions:
                yield name, label, action.start_frame, action.end_frame, *(action.box or none), *rest
            if not viewing.actions:
                yield name, label, None, None, *none, *rest
        for track in sheet.tracks:
            tracks += 1
            span = (
                none[:2]
                if (track.start, track.end) == (0, sheet.video.row.frames)
                else (track.start, track.end)
            )
            for frame, box in (
                (p[:2] for p in track.points) if track.every_frame else track.key_frames.items()
            ):
                yield name, track.label, frame, frame + 1, *(box or none), *span, tracks, None
        yield from (_detection_row(name, found) for found in sheet.detections)


def _detection_row(video: str, found: Detection) -> tuple[object, ...]:
    box = found.box or (None,) * 4
    return video, found.label, found.start_frame, found.end_frame, *box, None, None, None, found.score


def _kept(sheets: Sequence[Sheet]) -> list[int]:
    """The last two columns appear only when they are used."""
    tracks, scores = any(sheet.tracks for sheet in sheets), any(sheet.detections for sheet in sheets)
    return [*range(10), *[10] * tracks, *[11] * scores]


def write_csv(sheets: Sequence[Sheet]) -> bytes:
    return _csv(_rows(sheets), _kept(sheets))


def write_detections(found: Iterable[tuple[str, Detection]]) -> bytes:
    """For videos that are in no project, by name."""
    return _csv((_detection_row(*pair) for pair in found), [*range(8), 11])


def _csv(rows: Iterable[tuple[object, ...]], kept: list[int]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(_SCHEMA.names[at] for at in kept)
    writer.writerows([_cell(row[at]) for at in kept] for row in rows)
    return file.getvalue().encode()


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. A leading apostrophe keeps it text."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip("'").startswith(FORMULA) else value
    return plain(value) if isinstance(value, float) else value


def write_parquet(sheets: Sequence[Sheet]) -> bytes:
    columns = list(zip(*_rows(sheets), strict=True)) or [()] * len(_SCHEMA)
    file = io.BytesIO()
    pq.write_table(pa.table(columns, schema=_SCHEMA).select(_kept(sheets)), file)
    return file.getvalue()
