"""Prints results for people and for programs. Users' text is never read as markup or as control codes."""

import contextlib
import dataclasses
import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import rich.box
from rich.console import Console
from rich.table import Table

from nextclip.values.detections import Detection
from nextclip.values.labels import Action
from nextclip.values.progress import OnProgress
from nextclip.values.text import counted as counted
from nextclip.values.text import printable


def _console(stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 1000  # a row stays on one line for grep
    return console


def _one_line(text: str) -> str:
    """Blank lines may come first. Any other line break is in a name, and could forge a line."""
    line = text.lstrip("\n")
    return text.removesuffix(line) + printable(line)


def say(text: str = "", style: str | None = None) -> None:
    _console().print(_one_line(text), style=style, soft_wrap=True)


def note(text: str, style: str | None = None) -> None:
    """For the person watching, not for the pipe."""
    _console(stderr=True).print(_one_line(text), style=style, soft_wrap=True)


def working(text: str) -> contextlib.AbstractContextManager[OnProgress]:
    """Progress bars, imported here so that commands without any do not load them."""
    from nextclip.client.progress_bars import progress_bars

    return progress_bars(text)


def print_json(value: object) -> None:
    def plain(item: Any) -> object:
        return item.isoformat() if isinstance(item, datetime) else dataclasses.asdict(item)

    print(json.dumps(value, default=plain, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=rich.box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(printable(heading), overflow="fold")
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    _console().print(table)


def as_span(action: Action | Detection) -> str:
    """In the form that `nextclip annotate` reads."""
    box = "@{:g},{:g},{:g},{:g}".format(*action.box) if action.box else ""
    return f"{action.start_frame}:{action.end_frame}{box}"
