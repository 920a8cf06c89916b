"""The commands that back up and restore."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nextclip.cli.options import ProjectOption, local_settings
from nextclip.cli.output import counted, note, say, working

if TYPE_CHECKING:
    from nextclip.operations.admin.backups import Copied


def backup(
    folder: Annotated[Path, typer.Argument(help="A new folder. It opens as a project of its own.")],
    project: ProjectOption = None,
) -> None:
    """Copy every project, videos and all, each as it stands at one moment. They may be in use meanwhile."""
    from nextclip.operations.admin import backups

    with working("Copying") as show:
        copied = backups.back_up(local_settings(project), folder, show)
    for one in copied:
        _report(one, f"to {folder}")


def restore(
    folder: Annotated[Path, typer.Argument(help="A back-up, or any project's folder. It is only read.")],
    project: ProjectOption = None,
) -> None:
    """Copy a folder's projects into empty ones: to restore them, or to move them to a cluster."""
    from nextclip.operations.admin import backups

    with working("Copying") as show:
        copied = backups.restore(local_settings(project), folder, show)
    for one in copied:
        _report(one, f"from {folder}")
        if one.had_tokens:
            note("Its earlier tokens no longer work. Make new ones with `nextclip tokens create`.", "yellow")
        if one.had_links:
            note("It calls no platform until you link it again.", "yellow")


def _report(copied: "Copied", where: str) -> None:
    for name in copied.missing:
        note(f"The file of {name} was not found. Its labels were copied; add it again to watch it.", "yellow")
    holds = f"{counted(copied.videos, 'video')} and {counted(copied.answers, 'answer')}"
    say(f"Copied the project {copied.project!r}, with {holds}, {where}.")


COMMANDS = {"Operate": {"backup": backup, "restore": restore}}
