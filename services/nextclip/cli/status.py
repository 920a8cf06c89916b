"""The command that says how a project stands."""

import contextlib
from typing import Annotated

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, print_json, print_table, say, working


def status(
    refresh: Annotated[bool, typer.Option("--refresh", help="Bring the estimates up to date first.")] = False,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Count the videos, clips and labels, estimate each detector's quality, and say when to stop."""
    with reach(project, server) as opened, working("Estimating") if refresh else contextlib.nullcontext():
        now = opened.status(refresh=refresh)
    if json:
        return print_json(now)
    leased = f", {now.leased_clips:,} leased" if now.leased_clips else ""
    length = f"{now.seconds / 60:,.1f} minutes"
    say(f"{counted(now.videos, 'video')} ({length}) in {counted(now.clips, 'clip')}{leased}.")
    if now.unfinished_videos:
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
            f"{ap:.2f}" if (ap := label.estimate and label.estimate.average_precision) else "",
        )
        for label in now.labels
    )
    print_table(["label", "actions", "clips labelled", "clips left", "minutes watched", "estimated AP"], rows)
    say()
    for label in now.labels:
        if label.estimate is None:
            say(f"{label.label}: there is no estimate yet. `select` or `status --refresh` makes one.")
        else:
            behind = (
                "" if label.estimate.current else " That was before the last change; --refresh renews it."
            )
            say(f"{label.label}: {label.estimate.advice}{behind}")
    return None


COMMANDS = {"Results": {"status": status}}
