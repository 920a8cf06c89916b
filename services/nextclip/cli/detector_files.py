"""The commands that save a detector to a file, and run it without the project."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from nextclip.cli.options import JsonOption, LabelFilter, ProjectOption, ServerOption, reach
from nextclip.cli.output import as_span, counted, note, print_json, print_table, say, working
from nextclip.client.exchange import write_whole
from nextclip.client.saved_detector import Detector
from nextclip.values.errors import InvalidArgument, UnreadableVideo
from nextclip.values.exchange import USEFUL_SCORE


def save_detector(
    file: Annotated[Path, typer.Argument(help="Where to write, such as dunk.npz.")],
    labels: Annotated[
        list[str] | None,
        typer.Option(
            "--label", "-l", help="Only this label; may be repeated.", show_default="all with an example"
        ),
    ] = None,
    project: ProjectOption = None,
    server: ServerOption = None,
) -> None:
    """Write the trained detector as one file, which `run-detector` runs without the project."""
    with reach(project, server) as opened, working("Training"):
        saved = opened.save_detector(file, labels or ())
    say(f"Saved the detector of {', '.join(saved)} to {file}.")


def run_detector(
    file: Annotated[Path, typer.Argument(help="What `save-detector` wrote.")],
    videos: Annotated[
        list[Path], typer.Argument(metavar="VIDEO...", help="Video files, or folders of them.")
    ],
    label: LabelFilter = "",
    min_score: Annotated[
        float, typer.Option(help="Leave out weaker candidates; 0 shows all.")
    ] = USEFUL_SCORE,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write CSV there.")
    ] = None,
    draw: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each video there, with its detections drawn on.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME|DIR", help="Where the appearance model is.", show_default="as saved"),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Find actions in new videos with a saved detector. No project is needed."""
    from nextclip.formats.table_writing import write_detections

    if output and not output.parent.is_dir():
        raise InvalidArgument(f"Cannot write {output} (its folder does not exist).")
    with working("Loading the detector") as show:
        detector = Detector(file, model)
        results = list(detector.search(videos, label, min_score=min_score, draw=draw, on_progress=show))
    for result in results:
        if result.problem:
            note(f"Skipped {result.path}: {result.problem}.", "yellow")
    searched = [result for result in results if not result.problem]
    if not searched:
        raise typer.Exit(UnreadableVideo.exit_code)
    alike = len({result.video for result in searched}) < len(searched)
    found = [
        (str(result.path) if alike else result.video, d) for result in searched for d in result.detections
    ]
    if output:
        write_whole(output, write_detections(found))
    if json:
        print_json([{"video": video, **asdict(detection)} for video, detection in found])
    elif found and not output:
        print_table(
            ["video", "label", "span", "score"],
            ((v, d.label, as_span(d), f"{d.score:.2f}") for v, d in found),
        )
    note(f"{counted(len(found), 'detection')} of {min_score:g} or more in {counted(len(searched), 'video')}.")


COMMANDS = {"Exchange": {"save-detector": save_detector, "run-detector": run_detector}}
