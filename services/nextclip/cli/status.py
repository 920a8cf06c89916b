"""The command that says how a project stands."""

import contextlib
from collections.abc import Iterator
from typing import Annotated

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, print_json, print_table, say, working
from nextclip.values.status import Interval, LabelStatus


def status(
    refresh: Annotated[bool, typer.Option("--refresh", help="Bring the estimates up to date first.")] = False,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Count the videos, clips and labels, give each detector's quality, and say what to do next."""
    with reach(project, server) as opened, working("Estimating") if refresh else contextlib.nullcontext():
        now, indexing = opened.status(refresh=refresh), opened.indexing()
    if json:
        return print_json(now)
    leased = f", {now.leased_clips:,} leased" if now.leased_clips else ""
    length = f"{now.seconds / 60:,.1f} minutes"
    say(f"{counted(now.videos, 'video')} ({length}) in {counted(now.clips, 'clip')}{leased}.")
    if indexing.stage and indexing.total:
        left = "" if indexing.seconds_left is None else f", about {indexing.seconds_left / 60:,.0f} min left"
        say(f"{indexing.stage}: {indexing.done / indexing.total:.0%}{left}. {indexing.problem}".strip())
    elif now.unfinished_videos:
        waiting = counted(now.unfinished_videos, "video")
        say(f"{waiting} still being indexed. If that was interrupted, run `nextclip add` again.")
    if now.model:
        own = f", your embeddings of {counted(now.videos_with_embeddings, 'video')}" * bool(
            now.videos_with_embeddings
        )
        say(f"Streams: motion{'' if now.model == 'none' else f', appearance ({now.model})'}{own}.")
    if now.videos_without_streams:
        lacking = counted(now.videos_without_streams, "video")
        say(f"{lacking} cannot be used by the detector yet. Run `nextclip add`, with any files that moved.")
    if now.missing_videos:
        say(f"The files of {counted(now.missing_videos, 'video')} are gone. `nextclip videos` names them.")
    if now.held_out_videos:
        say(f"Held out from training: {counted(now.held_out_videos, 'video')}.")
    if not now.labels:
        return say("No labels yet. Start with `nextclip select LABEL`.")
    say()
    rows = (
        (
            label.label,
            label.actions,
            label.labelled_clips,
            label.unlabelled_clips,
            f"{label.seconds_watched / 60:,.1f}",
            as_range(label.estimate.quality, ".2f") if label.estimate and label.estimate.quality else "",
        )
        for label in now.labels
    )
    print_table(["label", "actions", "clips labelled", "clips left", "minutes watched", "AP (95%)"], rows)
    say()
    for label in now.labels:
        say(f"{label.label}: {' '.join(_remarks(label))}")
    return None


def _remarks(label: LabelStatus) -> Iterator[str]:
    if label.estimate is None:
        yield "there is no estimate yet. `select` or `status --refresh` makes one."
    else:
        yield label.estimate.advice
        if label.estimate.basis:
            yield f"Its AP rests on {label.estimate.basis}."
        if not label.estimate.current:
            yield "That was before the last change; --refresh renews it."
    if label.conflicts:
        yield f"{counted(label.conflicts, 'conflict')} to settle: see `nextclip conflicts`."
    if label.agreement:
        yield str(label.agreement)


def as_range(interval: Interval, form: str) -> str:
    return f"{interval.value:{form}} ({interval.low:{form}} to {interval.high:{form}})"


COMMANDS = {"Results": {"status": status}}
