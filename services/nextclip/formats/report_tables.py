"""Events, and a report's tables, as CSV."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields
from datetime import datetime

from nextclip.formats.table_writing import csv_bytes
from nextclip.values.events import Event
from nextclip.values.reports import Draw, Report, Row

FIGURES = ("count", "seconds", "recall", "precision", "false_alarms_per_hour")
_SPAN = ("video", "label", "start_frame", "end_frame", "start_seconds", "end_seconds")
_FLAGS = ("completed", "cut", "conflict")
_ROW = (
    "status",
    "seconds",
    "seconds_watched",
    "events",
    "by_people",
    "event_seconds",
    "median_seconds",
    "longest_seconds",
)


def clock(time: datetime | None) -> str:
    """Without a zone, as spreadsheets read it."""
    return time.replace(tzinfo=None).isoformat(" ", "milliseconds") if time else ""


def events_table(events: Iterable[Event]) -> bytes:
    rows = (
        (
            *(getattr(event, name) for name in _SPAN),
            clock(event.clock_time),
            *(event.box or [""] * 4),
            round(event.score, 4),
            event.source,
            *(int(getattr(event, flag)) for flag in _FLAGS),
        )
        for event in events
    )
    return csv_bytes([*_SPAN, "clock_time", "x", "y", "w", "h", "score", "source", *_FLAGS], rows)


def tables(reports: Sequence[Report]) -> dict[str, bytes]:
    figures = (
        (r.label, name, *(round(end, 4) for end in astuple(getattr(r, name))))
        for r in reports
        for name in FIGURES
    )
    recordings = ((r.label, *_cells(row), clock(row.clock_time)) for r in reports for row in r.recordings)
    folders = ((r.label, *_cells(row), *_count(row)) for r in reports for row in r.folders)
    bins = ((r.label, *_cells(row)) for r in reports for row in r.bins)
    draws = ((r.label, *map(_cell, astuple(draw))) for r in reports for draw in r.draws)
    common = [*_ROW, "time_share", "events_per_hour", "note"]
    return {
        "summary.csv": csv_bytes(["label", "figure", "value", "low", "high"], figures),
        "recordings.csv": csv_bytes(["label", "video", *common, "clock_time"], recordings),
        "folders.csv": csv_bytes(["label", "folder", *common, "count", "count_low", "count_high"], folders),
        "bins.csv": csv_bytes(["label", "start", *common], bins),
        "audit.csv": csv_bytes(["label", *(field.name for field in fields(Draw))], draws),
    }


def _cell(value: object) -> object:
    return "" if value is None else value


def _cells(row: Row) -> list[object]:
    """What could not be read has no figures, rather than noughts."""
    if not row.seconds:
        return [row.name, row.status, *[""] * (len(_ROW) + 1), row.note]
    rates = round(row.event_seconds / row.seconds, 5), round(3600 * row.events / row.seconds, 3)
    return [row.name, *(_cell(getattr(row, name)) for name in _ROW), *rates, row.note]


def _count(row: Row) -> list[object]:
    return [round(end, 2) for end in astuple(row.count)] if row.count else [""] * 3
