"""The commands that search videos."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from nextclip.cli.options import AnnotatorOption, JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import as_span, note, print_json, print_table, say, working
from nextclip.media.files import absolute, scan
from nextclip.values.detections import Detection
from nextclip.values.errors import InvalidArgument, NotFound, UnreadableVideo
from nextclip.values.exchange import USEFUL_SCORE
from nextclip.values.progress import Progress


def detect(
    videos: Annotated[
        list[str],
        typer.Argument(metavar="VIDEO...", help="Files or folders, which need not be added, or names."),
    ],
    label: Annotated[str, typer.Argument(help="What to look for.")],
    min_score: Annotated[
        float, typer.Option(help="Leave out weaker candidates; 0 shows all.")
    ] = USEFUL_SCORE,
    detector: Annotated[str, typer.Option(help="learned, or hough for that of the thesis.")] = "learned",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Find a label's actions in videos, best first."""
    targets = [file for video in videos for file in _files_under(video)]
    found: list[tuple[str, Detection]] = []
    failures: list[UnreadableVideo | NotFound] = []
    with reach(project, server) as opened, working("Searching") as show:
        opened.annotations(label)  # a mistyped label fails here, once, rather than for each file
        for done, video in enumerate(targets):
            if len(targets) > 1:
                show(Progress("Videos", done, len(targets)))
            try:
                found += [(video, each) for each in opened.detect(video, label, detector=detector)]
            except (UnreadableVideo, NotFound) as error:
                note(str(error), "yellow")
                failures.append(error)
    found.sort(key=lambda pair: -pair[1].score)
    strong = [(video, detection) for video, detection in found if detection.score >= min_score]
    if json:
        print_json([{"video": video, **asdict(detection)} for video, detection in strong])
    elif strong:
        print_table(
            ["video", "span", "score"], ((video, as_span(d), f"{d.score:.2f}") for video, d in strong)
        )
    elif found:
        say(f"Nothing scores {min_score:g} or more; the best has {found[0][1].score:.2f}. See --min-score.")
    elif len(failures) < len(targets):
        say("Nothing was found.")
    if strong and not json:
        note("These are candidates, whatever people have marked. `nextclip events` gives the final list.")
    if failures and len(failures) == len(targets):
        raise typer.Exit(failures[0].exit_code)


def _files_under(video: str) -> list[str]:
    if not Path(video).is_dir():
        return [video]
    files, problems, passed_over = scan([video])
    for remark in passed_over:
        note(remark)
    for problem in problems:
        note(f"Skipped {problem.path}: {problem.reason}.", "yellow")
    return [str(Path(video, file.path.relative_to(absolute(video)))) for file in files]


def similar(
    video: Annotated[str, typer.Argument(help="A video of the project.")],
    labels: Annotated[list[str], typer.Argument(metavar="LABEL...", help="What to look for.")],
    start: Annotated[int | None, typer.Option(help="The example's first frame.")] = None,
    end: Annotated[int | None, typer.Option(help="The frame after its last.")] = None,
    count: Annotated[int, typer.Option("--count", "-n", help="How many clips.")] = 1,
    annotator: AnnotatorOption = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Lease the clips that look most like this one."""
    if (start is None) != (end is None):
        raise InvalidArgument("Give both --start and --end, or neither.")
    frames = None if start is None or end is None else (start, end)
    with reach(project, server) as opened, working("Comparing the clips"):
        tasks = opened.select_similar(labels, video, count, frames=frames, annotator=annotator)
    if json:
        return print_json(tasks)
    return print_table(
        ["task", "video", "frames"], ((t.id, t.video, f"{t.start_frame}:{t.end_frame}") for t in tasks)
    )


COMMANDS = {"Label": {"similar": similar}, "Results": {"detect": detect}}
