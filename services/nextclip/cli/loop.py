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
from nextclip.cli.output import as_span, counted, note, print_json, print_table, say, working
from nextclip.client.project import Project
from nextclip.values.errors import InvalidArgument, did_you_mean
from nextclip.values.labels import Action, Box, Receipt

_SPAN = re.compile(
    r"(?:(?P<label>.+)=)?(?:(?P<start>-?\d+):(?P<end>-?\d+)(?:@(?:track-(?P<track>\d+)|(?P<box>[^@=]+)))?|none)"
)
TaskArgument = Annotated[str, typer.Argument(help="An id that `select` printed.")]


def select(
    labels: Annotated[list[str], typer.Argument(metavar="LABEL...", help="What to look for.")],
    count: Annotated[int, typer.Option("--count", "-n", help="How many clips.")] = 1,
    strategy: Annotated[str, typer.Option(help="auto, lookahead or random.")] = "auto",
    annotator: AnnotatorOption = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Lease the clip that is most worth labelling next."""
    with reach(project, server) as opened, working("Ranking the clips"):
        _note_misspellings(opened, labels)
        tasks = opened.select(labels, count, strategy, annotator=annotator)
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
        str | None, typer.Option(metavar="START:END", help="If only part was watched.")
    ] = None,
    annotator: AnnotatorOption = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Say what a task's clip, or any video, shows. It replaces earlier answers for those frames."""
    answers = _read_answers(spans, label)
    frames = None if watched is None else read_range(watched)
    with reach(project, server) as opened, working("Storing"):
        if re.fullmatch(r"task-\w+", target):
            receipt = opened.annotate(target, answers, watched=frames, annotator=annotator)
        elif len(answers) == 1 and "" not in answers:
            _note_misspellings(opened, answers)
            receipt = opened.annotate_video(target, *answers.popitem(), watched=frames, annotator=annotator)
        else:
            raise InvalidArgument(f"{target!r} is not a task's id. To annotate a video, give one --label.")
    _print_receipt(receipt, json)


def _note_misspellings(opened: Project, labels: Iterable[str]) -> None:
    """A label exists once it is used, so a slip would quietly start another."""
    known = [status.label for status in opened.status().labels]
    for label in labels:
        if label.strip() not in known and (hint := did_you_mean(label, known)):
            note(f"{label!r} is a new label.{hint}", "yellow")


def _read_answers(spans: list[str], label: str) -> dict[str, list[Action]]:
    answers: dict[str, list[Action]] = {}
    absent = set()
    for text in spans:
        if not (match := _SPAN.fullmatch(text.strip())):
            raise InvalidArgument(f"{text!r} is not a span. Write 40:88, 40:88@12,30,90,160 or none.")
        actions = answers.setdefault(match["label"] or label, [])
        if match["start"]:
            box = Box.of(match["box"].split(",")) if match["box"] else None
            track = int(match["track"]) if match["track"] else None
            actions.append(Action(int(match["start"]), int(match["end"]), box, track))
        else:
            absent.add(match["label"] or label)
    if any(answers[name] for name in absent):
        raise InvalidArgument("A label cannot have both spans and none.")
    return answers


def _print_receipt(receipt: Receipt, json: bool) -> None:
    if json:
        return print_json(receipt)
    for stored in receipt.annotations:
        say(
            f"{'Withdrew' if stored.withdrawn else 'Stored'} annotation {stored.id}: "
            f"{counted(len(stored.actions), 'action')} of {stored.label} in {stored.video}, "
            f"frames {stored.watched_start}:{stored.watched_end}."
        )
        if stored.conflict:
            say(
                "Its lease had run out, and someone answered otherwise meanwhile. See `nextclip annotations`."
            )
    return None


def withdraw(
    annotation: Annotated[int, typer.Argument(help="A number that `annotate` or `annotations` printed.")],
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Take an annotation back. What it had replaced holds again."""
    with reach(project, server) as opened:
        _print_receipt(opened.withdraw(annotation), json)


def skip(task: TaskArgument, project: ProjectOption = None, server: ServerOption = None) -> None:
    """Set a task's clip aside, without making it a negative."""
    with reach(project, server) as opened:
        opened.skip(task)
    say(f"Skipped {task}.")


def release(task: TaskArgument, project: ProjectOption = None, server: ServerOption = None) -> None:
    """Give a task's clip back, for anyone to select."""
    with reach(project, server) as opened:
        opened.release(task)
    say(f"Released {task}.")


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
            f"{given.watched_start}:{given.watched_end}",
            " ".join(map(as_span, given.actions)) or "none",
            given.annotator,
            f"{given.create_time.astimezone():%Y-%m-%d %H:%M}",
            "withdrawn" if given.withdrawn else "conflict" if given.conflict else "",
        )
        for given in history
    )
    return print_table(["id", "video", "label", "watched", "actions", "by", "when", ""], rows)


COMMANDS = {
    "Label": {"select": select, "annotate": annotate, "skip": skip, "release": release, "withdraw": withdraw},
    "Results": {"annotations": annotations},
}
