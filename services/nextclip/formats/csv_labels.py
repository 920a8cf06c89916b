"""Labels as CSV: a row for each action, and a row with no span for each watched stretch without one."""

import csv
from collections.abc import Iterable
from typing import TextIO

from nextclip.model.values import Watched

COLUMNS = ("video", "label", "start_frame", "end_frame", "x", "y", "w", "h", "watched_start", "watched_end")


def write_csv(stretches: Iterable[Watched], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(COLUMNS)
    for stretch in stretches:
        names = [_as_text(stretch.video), _as_text(stretch.label)]
        watched = ["", ""] if stretch.whole_video else [stretch.watched_start, stretch.watched_end]
        for action in stretch.actions:
            box = [repr(side).removesuffix(".0") for side in action.box] if action.box else [""] * 4
            writer.writerow([*names, action.start_frame, action.end_frame, *box, *watched])
        if not stretch.actions:
            writer.writerow([*names, *[""] * 6, *watched])


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A leading apostrophe keeps it text."""
    return f"'{cell}" if cell.lstrip("'").startswith(("=", "+", "-", "@", "\t", "\r")) else cell
