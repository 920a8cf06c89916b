"""The commands that show who holds which clips, and free them."""

from typing import Annotated

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, print_json, print_table, say
from nextclip.values.tasks import BATCH


def leases(project: ProjectOption = None, server: ServerOption = None, json: JsonOption = False) -> None:
    """List the clips that people, platforms and exported batches hold."""
    with reach(project, server) as opened:
        held = opened.leases()
    if json:
        return print_json(held)
    if not held:
        return say("Nobody holds a clip.")
    rows = (
        (
            lease.task,
            lease.video,
            f"{lease.start_frame}:{lease.end_frame}",
            ", ".join(lease.labels),
            lease.annotator,
            *(f"{time.astimezone():%Y-%m-%d %H:%M}" for time in (lease.create_time, lease.expire_time)),
        )
        for lease in held
    )
    print_table(["task", "video", "frames", "labels", "by", "since", "until"], rows)
    return say(
        "\nFree them with: nextclip release TASK...   (or --annotator NAME, --batches or --all)", "dim"
    )


def release(
    tasks: Annotated[
        list[str] | None, typer.Argument(metavar="[TASK]...", help="Ids that `select` or `leases` printed.")
    ] = None,
    annotator: Annotated[str | None, typer.Option(metavar="NAME", help="All that this person holds.")] = None,
    batches: Annotated[bool, typer.Option("--batches", help="All that `export --next` has written.")] = False,
    everyone: Annotated[bool, typer.Option("--all", help="All that anyone holds.")] = False,
    project: ProjectOption = None,
    server: ServerOption = None,
) -> None:
    """Give clips back, for anyone to select. An answer that comes later is still stored."""
    with reach(project, server) as opened:
        if tasks and annotator is None and not (batches or everyone):  # which needs no admin
            for task in tasks:
                opened.release(task)
                say(f"Released {task}.")
            return
        ended = opened.release_leases(annotator=BATCH) if batches else []
        if tasks or annotator is not None or everyone or not batches:
            ended += opened.release_leases(tasks or (), annotator=annotator, everyone=everyone)
    say(f"Released {counted(len(ended), 'clip')}.")


COMMANDS = {"Label": {"release": release, "leases": leases}}
