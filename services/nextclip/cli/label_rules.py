"""The commands that tell labels' detectors where to look, and which labels exclude each other."""

from typing import TYPE_CHECKING, Annotated

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import print_json, print_table, say
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Box

if TYPE_CHECKING:
    from nextclip.client.project import Project


def zone(
    label: Annotated[
        str | None, typer.Argument(help="Without one, list the zones.", show_default=False)
    ] = None,
    box: Annotated[
        str | None,
        typer.Argument(metavar="[X,Y,W,H]", help="As shares of the picture: 0,0,0.5,1 is the left half."),
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Give the label the whole picture again.")] = False,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Keep a label's detector to a zone of the picture."""
    if (label or clear) and not (label and bool(box) != clear):
        raise InvalidArgument("Give a label, and either its zone, such as 0,0,0.5,1, or --clear.")
    with reach(project, server) as opened:
        if label:
            opened.set_zone(label, Box.of(box.split(",")) if box else None)
        _print_rules(opened, json)


def exclusive(
    labels: Annotated[
        list[str] | None, typer.Argument(help="Without any, list them.", show_default=False)
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="These labels exclude no others any more.")] = False,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Declare that an actor does only one of these at a time, as in an ethogram."""
    if clear and not labels:
        raise InvalidArgument("Name the labels that are to exclude no others.")
    with reach(project, server) as opened:
        if labels:
            opened.set_exclusive(labels, release=clear)
        _print_rules(opened, json)


def _print_rules(project: "Project", json: bool) -> None:
    found = project.label_rules()
    if json:
        print_json(found)
    elif found:
        rows = ((rules.label, str(rules.zone or "all"), ", ".join(rules.excludes)) for rules in found)
        print_table(["label", "zone", "excludes"], rows)
    else:
        say("No label has a zone or excludes another.")


COMMANDS = {"Label": {"zone": zone, "exclusive": exclusive}}
