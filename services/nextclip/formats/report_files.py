"""A report as one HTML file that needs nothing else, and its tables as CSV."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import jinja2

from nextclip.formats import report_charts
from nextclip.formats.report_tables import events_table, tables
from nextclip.values.events import Event
from nextclip.values.reports import PAGE, Recording, Report


@dataclass(frozen=True)
class Example:
    event: Event
    jpeg: bytes


@dataclass(frozen=True)
class Section:
    """One label's part."""

    report: Report
    recordings: Sequence[Recording]
    examples: Sequence[Example]


def report_files(sections: Sequence[Section]) -> dict[str, bytes]:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "base64": lambda content: base64.b64encode(content).decode(),
        "duration": _duration,
        "number": lambda value: f"{value:,.0f}",
        "rate": lambda value: f"{value:.1f}" if 0 < value < 10 else f"{value:,.0f}",
        "percent": lambda share: f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}",
    }
    page = environment.get_template(PAGE).render(sections=sections, charts=report_charts, today=date.today())
    events = (event for section in sections for recording in section.recordings for event in recording.events)
    return {
        PAGE: page.encode(),
        "events.csv": events_table(events),
        **tables([section.report for section in sections]),
    }


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds < 120:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.1f} min" if seconds < 7200 else f"{seconds / 3600:,.1f} h"
