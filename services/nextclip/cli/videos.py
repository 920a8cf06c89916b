"""The commands that list and remove videos."""

import sys
from collections import Counter
from typing import Annotated

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, note, print_json, print_table, say
from nextclip.values.videos import Removal, answers_and_tracks

_NAMES_SHOWN = 5
_ADVICE = {
    "missing": "{} not handed out, as the file has moved or changed. Add it again from where it is now.",
    "replaced": "{} left from a file's earlier content, with the labels that were not carried over.",
}


def videos(
    missing: Annotated[bool, typer.Option("--missing", help="Only those whose files are gone.")] = False,
    removed: Annotated[bool, typer.Option("--removed", help="Also those that were removed.")] = False,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """List the videos, with their answers and whether their files are still there."""
    with reach(project, server) as opened:
        found = [video for video in opened.videos(removed=removed) if not missing or video.state == "missing"]
    if json:
        return print_json(found)
    if not found:
        return say("No video's file is missing." if missing else "There are no videos. Add some first.")
    print_table(
        ["video", "state", "length", "frames", "picture", "answers", "tracks"],
        (
            (v.name, v.state, _length(v.seconds), v.frames, f"{v.width}x{v.height}", v.answers, v.tracks)
            for v in found
        ),
    )
    for state, count in Counter(video.state for video in found if video.state in _ADVICE).items():
        note(_ADVICE[state].format(f"{counted(count, 'video')} {'is' if count == 1 else 'are'}"), "yellow")
    return None


def _length(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def remove(
    names: Annotated[list[str], typer.Argument(metavar="VIDEO...", help="Videos, or folders of them.")],
    erase: Annotated[
        bool, typer.Option("--erase", help="Leave no trace of them or their labels. It cannot be undone.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="In a terminal, erase without asking.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would be removed.")] = False,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Take videos out of the pool; `add` brings them back with their labels. Your files are not touched."""
    with reach(project, server) as opened:
        if erase and not (yes or dry_run) and sys.stdin.isatty():
            note(
                f"This erases {_described(opened.remove_videos(names, erase=True, dry_run=True))}, for good."
            )
            typer.confirm("Go on?", abort=True, err=True)
        removal = opened.remove_videos(names, erase=erase, dry_run=dry_run)
    if json:
        print_json(removal)
    elif dry_run:
        say(f"Dry run: would {'erase' if erase else 'remove'} {_described(removal)}.")
    elif erase:
        say(f"Erased {_described(removal)}. Your own files, exports and earlier back-ups are not touched.")
    else:
        say(f"Removed {_described(removal)}. `nextclip add` brings a video back with its labels.")
    for sentence in removal.notes:
        note(sentence, "yellow")


def _described(removal: Removal) -> str:
    names = removal.videos
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    labels = answers_and_tracks(removal.answers, removal.tracks)
    return ", ".join(names[:_NAMES_SHOWN]) + more + (f", with {labels}" if labels else "")


COMMANDS = {"Start": {"videos": videos, "remove": remove}}
