"""The commands of the labelling loop."""

import re
from collections.abc import Iterable
from typing import Annotated

import typer

from nextclip.cli.options import (
    AnnotatorOption,
    JsonOption,
    LabelFilter,
    ProjectOption,
    ServerOption,
    reach,
    read_range,
)
from nextclip.cli.output import as_span, note, print_json, print_table, say, working
from nextclip.cli.receipts import print_receipt, spans_of, state_of
from nextclip.cli.spans import read_answers
from nextclip.client.labels import Frames
from nextclip.client.project import Project
from nextclip.values.errors import InvalidArgument, did_you_mean
from nextclip.values.labels import label_key

TaskArgument = Annotated[str, typer.Argument(help="An id that `select` printed.")]


def select(
    labels: Annotated[list[str], typer.Argument(metavar="LABEL...", help="What to look for.")],
    count: Annotated[int, typer.Option("--count", "-n", help="How many clips.")] = 1,
    strategy: Annotated[str, typer.Option(help="auto, find, audit, lookahead or random.")] = "auto",
    folder: Annotated[str, typer.Option(help="Only videos under this folder.", show_default=False)] = "",
    annotator: AnnotatorOption = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Lease the clip that is most worth labelling next."""
    with reach(project, server) as opened, working("Ranking the clips"):
        _note_misspellings(opened, labels)
        tasks = opened.select(labels, count, strategy, annotator=annotator, folder=folder)
    if json:
        return print_json(tasks)
    for task in tasks:
        say(f"{task.id}  {task.video}  frames {task.start_frame}:{task.end_frame}", "bold")
        say(f"  {task.reason}")
        for found in task.suggestions:
            say(f"  Suggested {found.label}: {as_span(found)}  (score {found.score:.2f})")
    say(f"\nAnswer with: nextclip annotate {tasks[0].id} START:END   (or none)", "dim")
    return None


def annotate(
    target: Annotated[
        str, typer.Argument(metavar="TASK|VIDEO", help="A task's id or, with --label, a video.")
    ],
    spans: Annotated[
        list[str],
        typer.Argument(
            metavar="SPAN...",
            help="Every action, as START:END, START:END@X,Y,W,H or START:END@track-1, or the word none. END "
            "is the frame after the last. If the task has several labels, write LABEL=START:END and "
            "LABEL=none.",
        ),
    ],
    label: Annotated[
        str, typer.Option("--label", "-l", help="What was looked for.", show_default=False)
    ] = "",
    watched: Annotated[
        str | None,
        typer.Option(
            metavar="START:END|all",
            help="The frames that you watched. In a video, your answer replaces all others there.",
        ),
    ] = None,
    based_on: Annotated[
        int | None,
        typer.Option(metavar="VERSION", help="Replace only the answers that stood at this version."),
    ] = None,
    annotator: AnnotatorOption = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Say what a task's clip, or any video, shows.

    In a video of several clips, spans without --watched are added, and say nothing of other frames.
    """
    answers = read_answers(spans, label)
    frames = None if watched is None else _read_frames(watched)
    with reach(project, server) as opened, working("Storing"):
        if re.fullmatch(r"task-\w+", target):
            receipt = opened.annotate(target, answers, watched=frames, annotator=annotator, based_on=based_on)
        elif len(answers) == 1 and "" not in answers:
            _note_misspellings(opened, answers)
            receipt = opened.annotate_video(
                target, *answers.popitem(), watched=frames, annotator=annotator, based_on=based_on
            )
        else:
            raise InvalidArgument(f"{target!r} is not a task's id. To annotate a video, give one --label.")
    print_receipt(receipt, json)


def _read_frames(text: str) -> Frames:
    return "all" if text == "all" else read_range(text)


def _note_misspellings(opened: Project, labels: Iterable[str]) -> None:
    """A label exists once it is used, so a slip would quietly start another."""
    known = [label.name for label in opened.labels()]
    for label in labels:
        if label_key(label) not in map(label_key, known) and (hint := did_you_mean(label, known)):
            note(f"{label!r} is a new label.{hint}", "yellow")


def skip(task: TaskArgument, project: ProjectOption = None, server: ServerOption = None) -> None:
    """Set a task's clip aside, without making it a negative."""
    with reach(project, server) as opened:
        opened.skip(task)
    say(f"Skipped {task}.")


def annotations(
    label: LabelFilter = "",
    video: Annotated[str, typer.Option(help="Only this video.", show_default=False)] = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """List every answer as it was given, oldest first."""
    with reach(project, server) as opened:
        history = opened.annotations(label, video)
    if json:
        return print_json(history)
    rows = (
        (
            given.id,
            given.video,
            given.label,
            "added" if given.added else f"{given.watched_start}:{given.watched_end}",
            spans_of(given),
            given.annotator,
            f"{given.create_time.astimezone():%Y-%m-%d %H:%M}",
            state_of(given),
        )
        for given in history
    )
    return print_table(["id", "video", "label", "watched", "actions", "by", "when", ""], rows)


COMMANDS = {
    "Label": {"select": select, "annotate": annotate, "skip": skip},
    "Results": {"annotations": annotations},
}
