"""The commands that turn labels into an answer: events, the report, and what they rest on."""

import re
from pathlib import Path, PurePosixPath
from typing import Annotated

import typer

import nextclip
from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, note, print_json, print_table, say, working
from nextclip.cli.status import as_range
from nextclip.client.exchange import write_whole
from nextclip.client.results import make_folder
from nextclip.values.errors import InvalidArgument, NextclipError
from nextclip.values.events import PERSON, Event
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.reports import Report

Labels = Annotated[
    list[str] | None, typer.Argument(metavar="[LABEL]...", help="All, if none is given.", show_default=False)
]
Threshold = Annotated[
    float | None, typer.Option(help="The least score of the detector's events.", show_default="from the data")
]
Recall = Annotated[float | None, typer.Option(help="List enough events for this recall, such as 0.95.")]
Precision = Annotated[float | None, typer.Option(help="List as many events as keep this precision.")]

_UNITS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86_400}
_LONGEST_CLIP = 3_000  # frames


def events(
    labels: Labels = None,
    video: Annotated[str, typer.Option(help="Only this video or folder.", show_default=False)] = "",
    threshold: Threshold = None,
    recall: Recall = None,
    precision: Precision = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write CSV there. `export` has the other formats."
        ),
    ] = None,
    clips: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Cut a video of each event into it.")
    ] = None,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """List what happened: people's actions where they watched, and the detector's elsewhere."""
    from nextclip.formats.report_tables import clock, events_table

    if output and output.suffix.lower() != ".csv":
        raise InvalidArgument(
            f"`events` writes CSV. For {output.name}, use `nextclip export --include events`."
        )
    with reach(project, server) as opened, working("Listing the events") as show:
        found = [
            event
            for label in _named(opened, labels)
            for event in opened.events(label, video, threshold=threshold, recall=recall, precision=precision)
        ]
        failure = _cut(opened, found, clips, show) if clips else None
    if output:
        write_whole(output, events_table(found))
    if json:
        print_json(found)
    elif found and not output:
        timed = any(event.clock_time for event in found)
        rows = ([*_cells(event), *[clock(event.clock_time)[:19]] * timed] for event in found)
        print_table(["video", "label", "frames", "seconds", "source", "score", *["clock time"] * timed], rows)
    by_people = sum(event.source == PERSON for event in found)
    note(f"{counted(len(found), 'event')}, {by_people:,} of them marked by people.")
    if failure:
        raise typer.Exit(failure.exit_code)


def _cells(event: Event) -> list[str]:
    remarks = [name for name in ("completed", "cut", "conflict") if getattr(event, name)]
    return [
        event.video,
        event.label,
        f"{event.start_frame}:{event.end_frame}",
        f"{event.start_seconds:.2f} to {event.end_seconds:.2f}",
        ", ".join([event.source, *remarks]),
        "" if event.source == PERSON else f"{event.score:.2f}",
    ]


def _cut(
    opened: nextclip.Project, found: list[Event], folder: Path, show: OnProgress
) -> NextclipError | None:
    """A video that cannot be read stops no other. Returns the last failure."""
    make_folder(folder)
    failure, taken = None, set()
    for done, event in enumerate(found):
        show(Progress("Cutting clips", done, len(found)))
        words = (
            event.label,
            str(PurePosixPath(event.video).with_suffix("")),
            f"{event.start_frame:06}-{event.end_frame:06}",
        )
        stem = "_".join(re.sub(r"[^\w-]+", "-", word)[-50:] for word in words)
        stem += f"_{done}" * (stem.casefold() in taken)
        taken.add(stem.casefold())
        try:
            end = min(event.end_frame, event.start_frame + _LONGEST_CLIP)
            opened.save_preview(folder / f"{stem}.mp4", event.video_id, event.start_frame, end)
        except (nextclip.UnreadableVideo, nextclip.NotFound) as error:
            note(str(failure := error), "yellow")
    return failure


def report(
    labels: Labels = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The CSV files go beside it.", show_default="report.html"
        ),
    ] = None,
    width: Annotated[
        str,
        typer.Option(
            "--bin", metavar="LENGTH", help="Of a bin of time, such as 15m, 1h or 1d.", show_default="to fit"
        ),
    ] = "",
    threshold: Threshold = None,
    recall: Recall = None,
    precision: Precision = None,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Write counts with error bars, tables and pictures as one HTML file, and the tables as CSV."""
    options = {
        "threshold": threshold,
        "recall": recall,
        "precision": precision,
        "bin_seconds": _seconds(width),
    }
    with reach(project, server) as opened, working("Writing the report"):
        written = (
            opened.write_report(output or "report.html", labels or (), **options)
            if output or not json
            else []
        )
        reports = [opened.report(label, **options) for label in _named(opened, labels)]
    if json:
        print_json(reports)
    else:
        print_table(
            ["label", "events", "true count (95%)", "seconds", "recall", "precision"], map(_figures, reports)
        )
        for each in reports:
            say(f"{each.label}: {each.advice}")
    for row in reports[0].recordings if reports else ():
        if row.note:
            note(f"Not counted in full: {row.name} ({row.note}).", "yellow")
    if written:
        note(f"Wrote {written[0]}, and {counted(len(written) - 1, 'table')} beside it.")


def _figures(each: Report) -> list[object]:
    totals = (as_range(total, ",.0f") for total in (each.count, each.seconds))
    return [
        each.label,
        each.total.events,
        *totals,
        as_range(each.recall, ".0%"),
        as_range(each.precision, ".0%"),
    ]


def _named(opened: nextclip.Project, labels: list[str] | None) -> list[str]:
    return list(dict.fromkeys(labels or (label.label for label in opened.status().labels)))


def _seconds(length: str) -> float | None:
    if not length:
        return None
    if not (match := re.fullmatch(rf"(\d+(?:\.\d+)?) ?({'|'.join(_UNITS)})", length)):
        raise InvalidArgument(f"{length!r} is not a length of time. Write 30s, 15m, 1h or 1d.")
    return float(match[1]) * _UNITS[match[2]]


def hold_out(
    videos: Annotated[
        list[str] | None,
        typer.Argument(metavar="[VIDEO]...", help="Videos or folders. With none, it only lists."),
    ] = None,
    release: Annotated[bool, typer.Option("--release", help="Let them train the detector again.")] = False,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Keep recordings from training the detector. Labelled whole, they test it."""
    with reach(project, server) as opened:
        held = opened.hold_out(videos or (), release=release)
    if json:
        return print_json(held)
    for name in held:
        say(name)
    return note(f"Held out: {counted(len(held), 'video')}.")


COMMANDS = {"Results": {"events": events, "report": report, "hold-out": hold_out}}
