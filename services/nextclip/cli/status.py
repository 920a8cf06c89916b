"""The command that says how a project stands."""

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, print_json, print_table, say


def status(project: ProjectOption = None, server: ServerOption = None, json: JsonOption = False) -> None:
    """Count the videos, clips and labels."""
    with reach(project, server) as opened:
        now = opened.status()
    if json:
        return print_json(now)
    leased = f", {now.leased_clips:,} leased" if now.leased_clips else ""
    length = f"{now.seconds / 60:,.1f} minutes"
    say(f"{counted(now.videos, 'video')} ({length}) in {counted(now.clips, 'clip')}{leased}.")
    if now.unfinished_videos:
        waiting = counted(now.unfinished_videos, "video")
        say(f"{waiting} still being indexed. If that was interrupted, run `nextclip add` again.")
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
        )
        for label in now.labels
    )
    return print_table(["label", "actions", "clips labelled", "clips left", "minutes watched"], rows)


COMMANDS = {"Results": {"status": status}}
