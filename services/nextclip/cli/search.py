"""The commands that look through the pool, and lease nothing."""

from typing import Annotated

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach, read_range
from nextclip.cli.output import as_span, print_json, print_table, say, working

Count = Annotated[int, typer.Option("--count", "-n", help="How many.")]
Folder = Annotated[str, typer.Option(help="Only videos under this folder.", show_default=False)]


def search(
    words: Annotated[
        list[str] | None, typer.Argument(help="Such as: a person falls.", show_default=False)
    ] = None,
    like: Annotated[
        str, typer.Option(metavar="VIDEO", help="An example instead of words.", show_default=False)
    ] = "",
    frames: Annotated[
        str, typer.Option(metavar="START:END", help="Of the example.", show_default="all")
    ] = "",
    count: Count = 20,
    folder: Folder = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Find the spans that best fit some words, or are most like an example."""
    span = read_range(frames) if frames else None
    with reach(project, server) as opened, working("Searching"):
        matches = opened.search(" ".join(words or ()), count, video=like, frames=span, folder=folder)
    if json:
        return print_json(matches)
    rows = (
        (
            m.video,
            f"{m.start_frame}:{m.end_frame}",
            f"{m.start_seconds:.2f} to {m.end_seconds:.2f}",
            f"{m.score:.3f}",
        )
        for m in matches
    )
    return print_table(["video", "frames", "seconds", "score"], rows)


def finds(
    label: Annotated[str, typer.Argument(help="What to look for.")],
    count: Count = 24,
    folder: Folder = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """List the detector's best finds in clips that nobody has watched."""
    with reach(project, server) as opened, working("Searching"):
        found = opened.finds(label, count, folder=folder)
    if json:
        return print_json(found)
    if not found:
        return say(f"There are no finds: {label!r} has no example yet, or no clip is left.")
    rows = (
        (find.clip.name, as_span(each), f"{each.score:.2f}") for find in found for each in find.detections
    )
    return print_table(["video", "span", "score"], rows)


COMMANDS = {"Results": {"search": search, "finds": finds}}
