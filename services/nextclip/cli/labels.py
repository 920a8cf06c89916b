"""The commands that look after labels."""

from typing import Annotated

import typer

from nextclip.cli.options import AnnotatorOption, JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import print_json, print_table, say
from nextclip.cli.receipts import print_receipt
from nextclip.cli.spans import read_answers
from nextclip.values.errors import InvalidArgument

labels = typer.Typer(invoke_without_command=True)
LabelArgument = Annotated[str, typer.Argument(metavar="LABEL", show_default=False)]
NewName = Annotated[str, typer.Argument(metavar="TO", show_default=False)]


@labels.callback()
def list_labels(
    context: typer.Context,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """List the labels; or create, rename, merge or delete one, or move an action to another."""
    if command := context.invoked_subcommand:  # options before it must not be passed over
        given = {"project": project, "server": server, "json": json}
        context.default_map = {command: {name: value for name, value in given.items() if value}}
        return None
    with reach(project, server) as opened:
        found, share = opened.labels(), opened.blind_share()
    if json:
        return print_json(found)
    if not found:
        return say("There are no labels yet. One exists once an answer or a track uses it.")
    rows = ((label.name, label.actions, label.answers, label.tracks, label.conflicts) for label in found)
    print_table(["label", "actions", "answers", "tracks", "conflicts"], rows)
    if share:
        say(f"\n{_of_share(share)}")
    for label in found:
        if label.agreement:
            say(f"{label.name}: {label.agreement}.")
    return None


@labels.command()
def create(label: LabelArgument, project: ProjectOption = None, server: ServerOption = None) -> None:
    """Make a label before any answer uses it."""
    with reach(project, server) as opened:
        say(f"The project has the label {opened.create_label(label)}.")


@labels.command()
def rename(
    label: LabelArgument,
    to: NewName,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Give a label another name. Into one that exists, it merges them and keeps the actions of both."""
    with reach(project, server) as opened:
        renamed = opened.rename_label(label, to)
    if json:
        return print_json(renamed)
    return say(
        f"Merged {label} into {renamed.name}." if renamed.merged else f"Renamed {label} to {renamed.name}."
    )


labels.command("merge", help="Merge a label into another, and keep the actions of both.")(rename)


@labels.command()
def delete(
    label: LabelArgument, project: ProjectOption = None, server: ServerOption = None, json: JsonOption = False
) -> None:
    """Delete a label, and withdraw its answers and tracks."""
    with reach(project, server) as opened:
        receipt = opened.delete_label(label)
    if json:
        return print_json(receipt)
    say(f"Deleted the label {label}.")
    if receipt.count or receipt.summary:
        print_receipt(receipt, json, "Withdrew")
    if receipt.count:
        say(f"Undo with: nextclip withdraw --undo --version {receipt.version}", "dim")
    return None


@labels.command()
def move(
    video: Annotated[str, typer.Argument(show_default=False)],
    span: Annotated[str, typer.Argument(help="The action, as START:END, with @X,Y,W,H if two share that.")],
    label: LabelArgument,
    to: NewName,
    annotator: AnnotatorOption = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Move one action from its label to another."""
    if not (actions := read_answers([span], label).get(label)):
        raise InvalidArgument(f"{span!r} is not an action. Write 40:88.")
    with reach(project, server) as opened:
        print_receipt(opened.move_action(video, label, actions[0], to, annotator=annotator), json)


@labels.command()
def blind(
    share: Annotated[float, typer.Argument(help="From 0 to 1, such as 0.1 for one clip in ten.")],
    project: ProjectOption = None,
    server: ServerOption = None,
) -> None:
    """Send a share of the clips blind to a second person, to measure how well people agree."""
    with reach(project, server) as opened:
        opened.set_blind_share(share)
    say(_of_share(share))


def _of_share(share: float) -> str:
    return f"{100 * share:g}% of the clips that a named annotator answers go blind to a second one."


COMMANDS = {"Label": {"labels": labels}}
