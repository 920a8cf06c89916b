"""The command that writes labels to a file."""

import sys
import tempfile
from pathlib import Path
from typing import Annotated, Literal

import typer

from nextclip.cli.options import LabelFilter, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, note
from nextclip.formats.csv_labels import write_csv
from nextclip.model.errors import InvalidArgument


def export(
    format: Annotated[Literal["csv"], typer.Option("--format", "-f", help="The file's format.")] = "csv",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Where to write.", show_default="the screen"),
    ] = None,
    label: LabelFilter = "",
    project: ProjectOption = None,
    server: ServerOption = None,
) -> None:
    """Write the labels as they stand: actions, and the frames that were watched without finding one."""
    with reach(project, server) as opened:
        stretches = opened.watched(label)
    if output is None:
        return write_csv(stretches, sys.stdout)
    try:
        with tempfile.TemporaryDirectory(dir=output.parent) as scratch:  # an older export survives a failure
            with Path(scratch, "labels").open("w", encoding="utf-8", newline="") as file:
                write_csv(stretches, file)
            Path(scratch, "labels").replace(output)
    except OSError as error:
        raise InvalidArgument(f"Cannot write {output} ({error.strerror}).") from None
    actions, videos = (
        sum(len(stretch.actions) for stretch in stretches),
        {stretch.video for stretch in stretches},
    )
    return note(f"Wrote {counted(actions, 'action')} in {counted(len(videos), 'video')} to {output}.")


COMMANDS = {"Exchange": {"export": export}}
