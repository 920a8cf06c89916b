"""The commands that take video files."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import as_span, counted, note, print_json, print_table, say, working
from nextclip.media.files import find_videos
from nextclip.model.errors import NotFound, UnreadableVideo
from nextclip.model.values import AddReport, Detection

_USEFUL_SCORE = 0.05


def add(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Video files, or folders of them.")],
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Index videos, so that their clips can be selected. Run it again to resume, or after moving them."""
    with reach(project, server, create=True) as opened:
        report = opened.add(paths)
    print_json(report) if json else say(summary(report))
    if not report.added and not report.known:
        raise typer.Exit(UnreadableVideo.exit_code)


def summary(report: AddReport) -> str:
    known = f", {len(report.known):,} already known" if report.known else ""
    skipped = f", {len(report.skipped):,} skipped" if report.skipped else ""
    return f"{counted(len(report.added), 'video')} added{known}{skipped}."


def detect(
    videos: Annotated[
        list[str],
        typer.Argument(metavar="VIDEO...", help="Files or folders, which need not be added, or names."),
    ],
    label: Annotated[str, typer.Argument(help="What to look for.")],
    min_score: Annotated[
        float, typer.Option(help="Leave out weaker candidates; 0 shows all.")
    ] = _USEFUL_SCORE,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Find a label's actions in videos, best first."""
    targets = [file for video in videos for file in _files_under(video)]
    found: list[tuple[str, Detection]] = []
    failures: list[UnreadableVideo | NotFound] = []
    with reach(project, server) as opened:
        opened.annotations(label)  # a mistyped label fails here, once, rather than for each file
        for done, video in enumerate(targets, 1):
            try:
                with working(f"Searching video {done} of {len(targets)}"):
                    found += [(video, detection) for detection in opened.detect(video, label)]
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
    if failures and len(failures) == len(targets):
        raise typer.Exit(failures[0].exit_code)


def _files_under(video: str) -> list[str]:
    if not Path(video).is_dir():
        return [video]
    files, problems = find_videos([video])
    for problem in problems:
        note(f"Skipped {problem.path}: {problem.reason}.", "yellow")
    return [str(Path(video, file.name)) for file in files]


COMMANDS = {"Start": {"add": add}, "Results": {"detect": detect}}
