"""The commands that tie a project to one on a labelling platform."""

import contextlib
import time
from typing import Annotated, Literal

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import note, print_json, print_table, say, working
from nextclip.values.errors import NotFound, Unavailable
from nextclip.values.links import Link

_FIRST_SYNC_SECONDS = 120


def link(
    platform: Annotated[Literal["label-studio", "cvat"], typer.Argument()],
    url: Annotated[
        str, typer.Argument(help="The project's page there, or the platform's address to make a project.")
    ],
    token: Annotated[
        str,
        typer.Option(
            envvar="NEXTCLIP_PLATFORM_TOKEN",
            prompt=True,
            hide_input=True,
            help="The platform's access token.",
        ),
    ],
    labels: Annotated[
        list[str] | None,
        typer.Option("--label", "-l", help="What to look for; may be repeated.", show_default="all"),
    ] = None,
    ahead: Annotated[
        int, typer.Option(min=1, help="How many tasks to keep waiting; about two for each annotator.")
    ] = 3,
    boxes: Annotated[
        bool, typer.Option("--boxes", help="A new Label Studio project has boxes, not a timeline.")
    ] = False,
    callback: Annotated[
        str,
        typer.Option(
            metavar="URL",
            help="nextclip's page, as Label Studio reaches it.",
            show_default="worked out on one machine",
        ),
    ] = "",
    assignees: Annotated[
        list[str] | None,
        typer.Option(
            "--assignee",
            metavar="USER",
            help="A CVAT user who gets a share of the tasks; may be repeated.",
            show_default="the project's assignee, or its organisation's workers",
        ),
    ] = None,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Feed a Label Studio or CVAT project with the clips to label next, and learn from its answers."""
    from nextclip.values.settings import load_settings

    served = not project and load_settings(server=server).server
    with reach(project, server) as opened, working("Sending the first clips"):
        made = opened.link(
            platform,
            url,
            token,
            labels or (),
            ahead=ahead,
            boxes=boxes,
            callback=callback,
            assignees=assignees or (),
        )
        if not served:
            _sync(project)
        deadline = time.monotonic() + _FIRST_SYNC_SECONDS
        while not (made.sync_time or made.problem) and time.monotonic() < deadline:
            time.sleep(0.2)
            made = next((known for known in opened.links() if known.id == made.id), made)
    if json:
        return print_json(made)
    _print([made])
    say(f"Label at {made.url}/projects/{made.remote_project}", "bold")
    return (
        None
        if served
        else say("Keep `nextclip serve` running on this project, or run `nextclip sync` now and then.")
    )


def links(project: ProjectOption = None, server: ServerOption = None, json: JsonOption = False) -> None:
    """Show how each link to a platform stands."""
    with reach(project, server) as opened:
        found = opened.links()
    return print_json(found) if json else _print(found)


def unlink(
    link: Annotated[int, typer.Argument(help="A number that `links` printed.")],
    project: ProjectOption = None,
    server: ServerOption = None,
) -> None:
    """End a link. Its labels stay, and the clips that wait there are free again."""
    with reach(project, server) as opened:
        opened.unlink(link)
    say(f"Ended link {link}.")


def sync(project: ProjectOption = None, json: JsonOption = False) -> None:
    """Read the platforms' answers and send the next clips, once. A server does this by itself."""
    from nextclip.values.settings import load_settings

    with working("Syncing"):
        problems = _sync(project)
    if not problems:
        raise NotFound("The project has no link. Make one with `nextclip link`.")
    links(load_settings(project=project).project, None, json)
    if any(problems):
        raise typer.Exit(Unavailable.exit_code)


def _sync(project: ProjectOption) -> list[str | None]:
    from nextclip.platforms.sync import sync_all
    from nextclip.runtime.workspace import Workspace
    from nextclip.values.settings import load_settings

    with contextlib.closing(Workspace(load_settings(project=project), create=False)) as workspace:
        return sync_all(workspace)


def _print(found: list[Link]) -> None:
    if not found:
        return say("The project has no link. Make one with `nextclip link`.")
    rows = (
        (
            known.id,
            f"{known.url}/projects/{known.remote_project}",
            known.waiting,
            known.answered,
            known.skipped,
            f"{known.sync_time.astimezone():%Y-%m-%d %H:%M:%S}" if known.sync_time else "never",
        )
        for known in found
    )
    print_table(["link", "project", "waiting", "answered", "skipped", "synced"], rows)
    for known in found:
        if known.problem:
            note(f"Link {known.id}: {known.problem}", "yellow")
    return None


COMMANDS = {"Exchange": {"link": link, "links": links, "unlink": unlink, "sync": sync}}
