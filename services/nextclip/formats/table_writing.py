"""Makes the table with a row for each action, negative, key frame, detection and event."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from nextclip.formats.cells import FORMULA
from nextclip.formats.numbers import plain
from nextclip.formats.sheets import Entry, Sheet
from nextclip.values.labels import Box

COLUMNS: dict[str, type] = {
    "video": str,
    "label": str,
    "start_frame": int,
    "end_frame": int,
    "x": float,
    "y": float,
    "w": float,
    "h": float,
    "watched_start": int,
    "watched_end": int,
    "track": int,
    "score": float,
    "start_seconds": float,
    "end_seconds": float,
    "clock_time": str,
    "source": str,
    "cut": bool,
    "conflict": bool,
}
_ALWAYS = list(COLUMNS)[:10]
_OF_EVENTS = {"score", "start_seconds", "end_seconds", "clock_time", "source", "cut", "conflict"}

_Row = dict[str, object]


def table_of(sheets: Sequence[Sheet]) -> tuple[list[str], Iterator[list[object]]]:
    """The headings and the rows. The later columns appear only when they are used."""
    used = {
        "track": any(sheet.tracks for sheet in sheets),
        "score": any(sheet.detections for sheet in sheets),
        "conflict": any(entry.conflict for sheet in sheets for entry in sheet.actions),
    }
    of_events = _OF_EVENTS if any(sheet.events for sheet in sheets) else set()
    headings = [name for name in COLUMNS if name in _ALWAYS or name in of_events or used.get(name)]
    return headings, ([row.get(name) for name in headings] for row in _rows(sheets))


def _rows(sheets: Sequence[Sheet]) -> Iterator[_Row]:
    tracks = 0
    for sheet in sheets:
        for label, viewing in sheet.viewings:
            shared = _watched(sheet, label, viewing.start, viewing.end)
            for action in viewing.actions:
                marked = {"conflict": True} if action.conflict else {}
                yield shared | _span(action.start_frame, action.end_frame, action.box) | marked
            if not viewing.actions:
                yield shared
        for track in sheet.tracks:
            tracks += 1
            shared = _watched(sheet, track.label, track.start, track.end) | {"track": tracks}
            keys = [point[:2] for point in track.points] if track.every_frame else track.key_frames.items()
            yield from (shared | _span(frame, frame + 1, box) for frame, box in keys)
        for entry in sheet.scored:
            named: _Row = {"video": sheet.video.name, "label": entry.label, "score": entry.score}
            yield named | _span(entry.start_frame, entry.end_frame, entry.box) | _event(sheet, entry)


def _watched(sheet: Sheet, label: str, start: int, end: int) -> _Row:
    row: _Row = {"video": sheet.video.name, "label": label}
    return (
        row
        if (start, end) == (0, sheet.video.row.frames)
        else row | {"watched_start": start, "watched_end": end}
    )


def _span(start: int, end: int, box: Box | None) -> _Row:
    return {"start_frame": start, "end_frame": end, **(box._asdict() if box else {})}


def _event(sheet: Sheet, entry: Entry) -> _Row:
    if not entry.source:
        return {}
    start, end = sheet.video.seconds[[entry.start_frame, entry.end_frame]].round(6).tolist()
    began = sheet.video.timeline.clock_time(sheet.video.name)
    clock = began and (began + timedelta(seconds=start)).isoformat(timespec="milliseconds")
    marks = {"source": entry.source, "cut": entry.cut, "conflict": entry.conflict}
    return {"start_seconds": start, "end_seconds": end, "clock_time": clock, **marks}


def csv_bytes(headings: Sequence[str], rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    """None is an empty cell, and no text becomes a formula."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(map(_cell, headings))
    writer.writerows(map(_cell, row) for row in rows)
    return file.getvalue().encode()


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. A leading apostrophe keeps it text."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip("'").startswith(FORMULA) else value
    return plain(value) if isinstance(value, float) else int(value) if isinstance(value, bool) else value
