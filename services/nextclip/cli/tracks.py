"""The commands for tracks."""

import re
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
from nextclip.cli.output import counted, print_json, print_table, say, working
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Box

_KEY_FRAME = re.compile(r"(?P<frame>-?\d+)@(?:none|(?P<box>.+))")


def track(
    target: Annotated[
        str,
        typer.Argument(metavar="VIDEO|TRACK", help="A video, to start a track, or an id such as track-1."),
    ],
    key_frames: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOX...",
            help="FRAME@X,Y,W,H, or FRAME@none where the object is not visible.",
            show_default=False,
        ),
    ] = None,
    label: Annotated[
        str, typer.Option("--label", "-l", help="What a new track follows.", show_default=False)
    ] = "",
    frames: Annotated[
        str | None, typer.Option(metavar="START:END", help="Of a new track.", show_default="the whole video")
    ] = None,
    strategy: Annotated[str, typer.Option(help="Of a new track: auto, even or ecl.")] = "auto",
    annotator: AnnotatorOption = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Box an object on a frame, and be told which frame to box next. `export` gives every frame's box."""
    keys = dict(map(_read_key_frame, key_frames or []))
    with reach(project, server) as opened, working("Tracking"):
        if earlier := re.fullmatch(r"track-(\d+)", target):
            followed = opened.get_track(int(earlier[1]))
            for frame, box in keys.items():
                followed.set_box(frame, box, annotator=annotator)
        else:
            span = None if frames is None else read_range(frames)
            followed = opened.track(target, keys, strategy, label=label, frames=span, annotator=annotator)
        name, wanted, wrong = f"track-{followed.id}", followed.next_frame(), followed.wrong_share()
    if json:
        return print_json({"track": name, "next_frame": wanted, "wrong_share": wrong})
    drawn = counted(len(followed.info.key_frames), "key frame")
    say(f"{name} in {followed.video} has {drawn}; about {wrong:.0%} of its frames may be wrong.")
    if wanted is None:
        return say("It is good enough.", "bold")
    return say(f"Box frame {wanted} next: nextclip track {name} {wanted}@X,Y,W,H", "bold")


def _read_key_frame(text: str) -> tuple[int, Box | None]:
    if not (match := _KEY_FRAME.fullmatch(text.strip())):
        raise InvalidArgument(f"{text!r} is not a box on a frame. Write 40@12,30,90,160 or 40@none.")
    return int(match["frame"]), Box.of(match["box"].split(",")) if match["box"] else None


def tracks(
    label: LabelFilter = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """List the tracks."""
    with reach(project, server) as opened:
        found = [each.info for each in opened.tracks(label)]
    rows = (
        (f"track-{t.id}", t.video, t.label, f"{t.start_frame}:{t.end_frame}", len(t.key_frames))
        for t in found
    )
    print_json(found) if json else print_table(["track", "video", "label", "frames", "key frames"], rows)


COMMANDS = {"Label": {"track": track}, "Results": {"tracks": tracks}}
