"""The commands that save a detector to a file, and run it without the project."""

from dataclasses import asdict, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated

import typer

from nextclip.cli.options import JsonOption, LabelFilter, ProjectOption, ServerOption, reach
from nextclip.cli.output import as_span, counted, note, print_json, print_table, say, working
from nextclip.client.exchange import write_whole
from nextclip.client.saved_detector import Detector, Searched
from nextclip.media.files import absolute, content_id, scan
from nextclip.values.errors import InvalidArgument, UnreadableVideo
from nextclip.values.exchange import USEFUL_SCORE

_DETECTION_COLUMNS = [
    "video",
    "label",
    "start_frame",
    "end_frame",
    *"xywh",
    "score",
    "start_seconds",
    "end_seconds",
    "clock_time",
]
_FILE_COLUMNS = ["video", "status", "seconds", "detections", "problem"]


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
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write CSV there, and each file's status beside it. The next run adds only what is new.",
        ),
    ] = None,
    draw: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each video there, with its detections drawn on.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME|DIR", help="Where the appearance model is.", show_default="as saved"),
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Search the files that were done before, too.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Find actions in new videos with a saved detector, and no project. It fails if a file cannot be read."""
    from nextclip.client.nightly import Journal

    if output and not output.parent.is_dir():
        raise InvalidArgument(f"Cannot write {output} (its folder does not exist).")
    with working("Loading the detector") as show:
        detector, fresh = Detector(file, model), []
        settings = f"{content_id(absolute(file))} {label!r} {min_score} {draw and absolute(draw)}"
        journal = Journal(output, settings, videos, again) if output else None
        skip = journal.has if journal else lambda _: False
        for result in detector.search(
            videos, label, min_score=min_score, draw=draw, skip=skip, on_progress=show
        ):
            fresh.append(result)
            if journal:
                journal.add(result)
    results = sorted(journal.results.values() if journal else fresh, key=lambda result: result.path)
    if len({result.video for result in results}) < len(results):
        results = [replace(result, video=str(result.path)) for result in results]
    _show(results, output, json)
    for remark in scan(videos).notes:
        note(remark)
    for result in results:
        if result.problem:
            note(f"Could not read {result.path}: {result.problem}.", "red")
    read, found = (
        [result for result in results if not result.problem],
        sum(len(r.detections) for r in results),
    )
    earlier = f" ({len(results) - len(fresh):,} searched before)" * (len(results) > len(fresh))
    note(f"{counted(found, 'detection')} of {min_score:g} or more in {counted(len(read), 'video')}{earlier}.")
    if len(read) < len(results):
        raise typer.Exit(UnreadableVideo.exit_code)


def _show(results: list[Searched], output: Path | None, json: bool) -> None:
    from nextclip.formats.report_tables import clock
    from nextclip.formats.table_writing import csv_bytes

    found = [
        (result, *pair) for result in results for pair in zip(result.detections, result.times, strict=True)
    ]
    if output:
        rows = (
            (
                r.video,
                d.label,
                d.start_frame,
                d.end_frame,
                *(d.box or [""] * 4),
                d.score,
                *times,
                clock(_at(r, times[0])),
            )
            for r, d, times in found
        )
        write_whole(output, csv_bytes(_DETECTION_COLUMNS, rows))
        files = (
            (r.video, r.status, *(["", ""] if r.problem else [r.seconds, len(r.detections)]), r.problem)
            for r in results
        )
        write_whole(output.with_suffix(".files.csv"), csv_bytes(_FILE_COLUMNS, files))
    if json:
        print_json(
            [
                {"video": r.video, **asdict(d), "start_seconds": start, "end_seconds": end}
                for r, d, (start, end) in found
            ]
        )
    elif results and not output:
        cells = [
            (r.video, d.label, as_span(d), f"{d.score:.2f}", f"{start:.2f} to {end:.2f}", r.status)
            for r, d, (start, end) in found
        ]
        cells += [(r.video, "", "", "", "", r.status) for r in results if not r.detections]
        print_table(["video", "label", "span", "score", "seconds", "status"], cells)


def _at(result: Searched, seconds: float) -> datetime | None:
    return result.clock_time and result.clock_time + timedelta(seconds=seconds)


COMMANDS = {"Exchange": {"save-detector": save_detector, "run-detector": run_detector}}
