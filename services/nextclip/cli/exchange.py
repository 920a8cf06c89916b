"""The commands that read labels from files and write them to files."""

import sys
import warnings
from pathlib import Path
from typing import Annotated, Literal

import typer

from nextclip.cli.options import AnnotatorOption, JsonOption, LabelFilter, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, note, print_json, print_table, say, working
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import USEFUL_SCORE, Exported, ImportReport
from nextclip.values.formats import CONTENTS, EXPORT_FORMATS, FORMATS, IMPORT_FORMATS

_MOST_SHOWN = 20


def import_(
    file: Annotated[Path, typer.Argument(help="A file of labels, or a zip or folder of them.")],
    format: Annotated[
        str,
        typer.Option(
            "--format", "-f", help=f"{', '.join(IMPORT_FORMATS)}.", show_default="told from the content"
        ),
    ] = "",
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check the file and report, but store nothing.")
    ] = False,
    label: Annotated[
        str,
        typer.Option(
            "--label", "-l", help="Only this label; it also names what has none.", show_default=False
        ),
    ] = "",
    video: Annotated[
        str, typer.Option(help="The video, for a file that is about one.", show_default=False)
    ] = "",
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROLE=HEADING",
            help='What a column is, as in video="Media file name". ignore=HEADING passes one over.',
            show_default=False,
        ),
    ] = None,
    negatives: Annotated[
        Literal["stated", "mentioned", "all"],
        typer.Option(
            help="Where a label with no row is absent: only where the file says so, "
            "in each video that it mentions, or in all."
        ),
    ] = "stated",
    boxes: Annotated[
        Literal["tracks", "actions"] | None,
        typer.Option(help="What a moving box is.", show_default="an action if the project has that label"),
    ] = None,
    unit: Annotated[
        Literal["frames", "seconds"] | None, typer.Option(help="Of columns called start and end.")
    ] = None,
    fps: Annotated[float | None, typer.Option(help="The frameRate of the Label Studio project.")] = None,
    offset: Annotated[float, typer.Option(help="The second of the file at which each video starts.")] = 0.0,
    picture: Annotated[
        str,
        typer.Option(metavar="WxH", help="The size that boxes were drawn at.", show_default="the video's"),
    ] = "",
    label_map: Annotated[Path | None, typer.Option(metavar="FILE", help="AVA's list of actions.")] = None,
    detections: Annotated[
        bool, typer.Option("--detections", help="Take a model's predictions for labels.")
    ] = False,
    again: Annotated[
        bool, typer.Option("--again", help="Overrule corrections made since an earlier import.")
    ] = False,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Replace others' answers, instead of keeping both as a conflict."),
    ] = False,
    annotator: AnnotatorOption = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Read labels and tracks from a file. All of it is stored, or none; a second time changes nothing."""
    columns: dict[str, list[str]] = {}
    for role, _, heading in (text.partition("=") for text in column or ()):
        columns.setdefault(role, []).append(heading)
    with reach(project, server) as opened, working(f"Reading {file.name}"):
        report = opened.import_labels(
            file, format, dry_run=dry_run, label=label, video=video, negatives=negatives, boxes=boxes,
            unit=unit, fps=fps, offset=offset, picture=picture, label_map=label_map, detections=detections,
            again=again, replace=replace, columns=columns, annotator=annotator,
        )  # fmt: skip
    if json:
        return print_json(report)
    keys = f" with {counted(report.key_frames, 'key frame')}" if report.tracks else ""
    say(f"Read {report.format}: {_contents(report)}{keys} in {counted(report.videos, 'video')}.")
    if report.labels:
        say(f"Labels: {_some(report.labels)}")
    if report.unmatched:
        say(
            f"Left out, as not in the project: {_some(report.unmatched)}",
            "yellow",
        )
    for text in report.notes:
        say(text, "yellow")
    stored = "Dry run: would store" if dry_run else "Stored"
    return say(f"{stored} {report.stored:,} new; {report.unchanged:,} unchanged.", "bold")


def _some(names: tuple[str, ...]) -> str:
    more = f" and {len(names) - _MOST_SHOWN:,} more (see --json)" if len(names) > _MOST_SHOWN else ""
    return ", ".join(name if name.isprintable() else repr(name) for name in names[:_MOST_SHOWN]) + more


def _contents(of: ImportReport | Exported) -> str:
    counts = {
        "action": of.actions,
        "negative": of.negatives,
        "detection": getattr(of, "detections", 0),
        "event": getattr(of, "events", 0),
        "track": of.tracks,
    }
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count) or "no labels"


def export(
    format: Annotated[
        str,
        typer.Option(
            "--format",
            "-f",
            help=f"{', '.join(EXPORT_FORMATS)}.",
            show_default="by the file's ending; csv on the screen",
        ),
    ] = "",
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Where to write; a .zip has a file for each video.",
            show_default="the screen",
        ),
    ] = None,
    label: LabelFilter = "",
    video: Annotated[str, typer.Option(help="Only this video.", show_default=False)] = "",
    include: Annotated[
        str,
        typer.Option(help=f"Any of {', '.join(CONTENTS)}, with commas.", show_default="labels,tracks"),
    ] = "",
    min_score: Annotated[
        float | None,
        typer.Option(help="Leave out weaker detections and suggestions.", show_default=str(USEFUL_SCORE)),
    ] = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="Write partly watched videos, though the format cannot say so.")
    ] = False,
    every_frame: Annotated[
        bool, typer.Option("--every-frame", help="Write the tracker's boxes as key frames too.")
    ] = False,
    next: Annotated[
        int,
        typer.Option(
            metavar="N",
            help="Instead, lease the N clips to label next and write them with their suggestions.",
            show_default=False,
        ),
    ] = 0,
    recall: Annotated[float | None, typer.Option(help="For events: the share of them to find.")] = None,
    precision: Annotated[float | None, typer.Option(help="For events: the share that must be right.")] = None,
    split: Annotated[str, typer.Option(help="For clips: the shares of train, val and test.")] = "80/20",
    group: Annotated[
        Literal["recording", "folder"], typer.Option(help="For clips: what stays on one side of the split.")
    ] = "recording",
    project: ProjectOption = None,
    server: ServerOption = None,
) -> None:
    """Write actions, negatives, tracks, detections, events, a training set, or the next clips."""
    if output is None and format in ("parquet", "clips") and sys.stdout.isatty():
        raise InvalidArgument(f"{format} is not text. Name a file with --output.")
    with reach(project, server) as opened, working("Exporting"), warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*partial=True")  # the notes say it
        file = opened.export(
            output, format, label=label, video=video, include=include, recall=recall, precision=precision,
            min_score=min_score, partial=partial, every_frame=every_frame, next=next,
            split=split, group=group,
        )  # fmt: skip
    for text in file.notes:
        note(text, "yellow")
    if file.partly_watched:
        note("--partial writes them all the same; csv also says what was watched.", "bold yellow")
    if output is None and file.name.endswith(".zip") and sys.stdout.isatty():
        raise InvalidArgument("There is a file for each video. Name a .zip with --output, or give --video.")
    if output is None:
        sys.stdout.buffer.write(file.content)
    elif next:
        note(f"Wrote the next clips to {output}. They are held for a week.")
    else:
        note(f"Wrote {_contents(file)} in {counted(file.videos, 'video')} to {output}.")


def formats(json: JsonOption = False) -> None:
    """List the formats that import and export know."""
    if json:
        return print_json(tuple(FORMATS.values()))
    rows = [
        (each.name, each.title, f".{each.ending}", "yes" if each.imported else "", ", ".join(each.holds))
        for each in FORMATS.values()
    ]
    return print_table(("format", "what", "ending", "imported", "exported with"), rows)


COMMANDS = {"Exchange": {"import": import_, "export": export, "formats": formats}}
