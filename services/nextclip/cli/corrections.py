"""The commands that put answers right."""

from typing import Annotated

import typer

from nextclip.cli.options import AnnotatorOption, JsonOption, LabelFilter, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, print_json, print_table, say, working
from nextclip.cli.receipts import print_receipt, spans_of
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Conflict

VideoFilter = Annotated[str, typer.Option(help="Only this video.", show_default=False)]


def withdraw(
    annotations: Annotated[
        list[int] | None,
        typer.Argument(metavar="[ANNOTATION]...", help="Numbers that `annotate` or `annotations` printed."),
    ] = None,
    annotator: Annotated[
        str, typer.Option(metavar="NAME", help="All of this person's.", show_default=False)
    ] = "",
    video: Annotated[str, typer.Option(help="All of this video's.", show_default=False)] = "",
    source: Annotated[
        str,
        typer.Option("--import", metavar="FILE", help="All that came from this file.", show_default=False),
    ] = "",
    label: LabelFilter = "",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what it would do to those many.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Restore them instead.")] = False,
    version: Annotated[
        int, typer.Option(help="All that changed at this version of the project.", show_default=False)
    ] = 0,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Take answers back, so that what they had replaced holds again. Several options must all match."""
    many = annotator or video or source or label or dry_run
    if annotations and (many or version):
        raise InvalidArgument("Give either the numbers of annotations, or options that choose many.")
    if undo and many:
        raise InvalidArgument("--undo takes the numbers of annotations, or the --version that withdrew them.")
    with reach(project, server) as opened, working("Restoring" if undo else "Withdrawing"):
        if undo:
            receipt = opened.restore(annotations or (), version=version)
        elif annotations:
            receipt = opened.withdraw(annotations)
        else:
            receipt = opened.withdraw_many(
                annotator=annotator, video=video, source=source, label=label, version=version, dry_run=dry_run
            )
    print_receipt(receipt, json, "Restored" if undo else "Would withdraw" if dry_run else "Withdrew")
    if receipt.count and not (json or undo or dry_run):
        say(f"Undo with: nextclip withdraw --undo --version {receipt.version}", "dim")


def conflicts(
    label: LabelFilter = "",
    video: VideoFilter = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """List the frames that answers disagree about, with who said what."""
    with reach(project, server) as opened:
        found = opened.conflicts(label, video)
    if json:
        return print_json(found)
    if not found:
        return say("There are no conflicts.")
    headings = ["conflict", "video", "label", "frames", "answer", "by", "when", "says"]
    print_table(headings, (row for conflict in found for row in _rows(conflict)))
    say(f"\n{counted(len(found), 'conflict')}. Their actions are exported, marked, but do not train.")
    return say(
        f"Keep one answer, or several, with: nextclip settle {found[0].id} {found[0].sides[0].id}", "dim"
    )


def _rows(conflict: Conflict) -> list[list[object]]:
    about = [conflict.id, conflict.video, conflict.label, f"{conflict.start_frame}:{conflict.end_frame}"]
    return [
        [
            *(about if side is conflict.sides[0] else [""] * len(about)),
            side.id,
            " in ".join(filter(None, [side.annotator, side.source])),
            f"{side.create_time.astimezone():%Y-%m-%d %H:%M}",
            spans_of(side),
        ]
        for side in conflict.sides
    ]


def settle(
    conflict: Annotated[int, typer.Argument(help="A number that `conflicts` printed.")],
    answers: Annotated[list[int], typer.Argument(metavar="ANSWER...", help="The answers to keep.")],
    annotator: AnnotatorOption = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Settle a conflict: keep the actions of one of its answers, or of several."""
    with reach(project, server) as opened:
        receipt = opened.settle(conflict, answers, annotator=annotator)
    print_receipt(receipt, json)


COMMANDS = {"Label": {"withdraw": withdraw, "conflicts": conflicts, "settle": settle}}
