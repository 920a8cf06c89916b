"""The commands that look at the pool's clips."""

from pathlib import Path
from typing import Annotated

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach, read_range
from nextclip.cli.output import as_span, print_json, print_table, say
from nextclip.values.clips import Known


def clips(
    name: Annotated[
        str, typer.Argument(help="Only videos with this in their names.", show_default=False)
    ] = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """List the clips that the videos are cut into, with what is known of each."""
    with reach(project, server) as opened:
        found = opened.clips(name)
    if json:
        return print_json(found)
    rows = (
        (clip.name, f"{clip.start_frame}:{clip.end_frame}", "; ".join(map(_worded, clip.known)))
        for clip in found
    )
    return print_table(["video", "frames", "labels"], rows)


def _worded(known: Known) -> str:
    spans = " ".join(map(as_span, known.actions)) or "not here"
    return f"{known.label} {spans}{'' if known.whole else ' (partly watched)'}"


def preview(
    video: Annotated[str, typer.Argument(help="The video's name.")],
    frames: Annotated[str, typer.Argument(help="Such as 600:900.")],
    output: Annotated[Path, typer.Argument(help="An .mp4 to play, or a .jpg of 16 stills.")],
    project: ProjectOption = None,
    server: ServerOption = None,
) -> None:
    """Write some frames of a video to a small file, such as those of a task."""
    with reach(project, server) as opened:
        opened.save_preview(output, video, *read_range(frames))
    say(f"Wrote {output}.")


COMMANDS = {"Label": {"clips": clips, "preview": preview}}
