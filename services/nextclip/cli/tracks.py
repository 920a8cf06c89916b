"""The commands for tracks."""

import re
from typing import Annotated, Any

import typer

import nextclip
from nextclip.cli.options import (
    AnnotatorOption,
    JsonOption,
    LabelFilter,
    ProjectOption,
    ServerOption,
    reach,
    read_range,
)
from nextclip.cli.output import counted, note, print_json, print_table, say, working
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Box
from nextclip.values.tracks import KeyFrame

_KEY_FRAME = re.compile(r"(?P<frame>-?\d{1,18})@(?:none|(?P<gone>gone)|(?P<numbers>.+))")
_TRACK = re.compile(r"track-(\d{1,18})")


def _option(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, show_default=False, **settings)


def track(
    target: Annotated[
        str,
        typer.Argument(metavar="VIDEO|TRACK", help="A video, to start a track, or an id such as track-1."),
    ],
    key_frames: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOX...",
            help="FRAME@X,Y,W,H; FRAME@X,Y for a proposed box around that point; FRAME@none where the "
            "object is not visible; FRAME@gone if it is not from there on.",
            show_default=False,
        ),
    ] = None,
    label: Annotated[str | None, _option("--label", "-l", help="What it follows.")] = None,
    frames: Annotated[str | None, _option(metavar="START:END", help="Its range; at first, all.")] = None,
    strategy: Annotated[str, typer.Option(help="Of a new track: auto, even or ecl.")] = "auto",
    remove: Annotated[list[int] | None, _option(metavar="FRAME", help="Remove this key frame.")] = None,
    split: Annotated[int | None, _option(metavar="FRAME", help="Start a new track here.")] = None,
    join: Annotated[str | None, _option(metavar="TRACK", help="Take over this track.")] = None,
    finish: Annotated[
        bool | None, _option("--finish/--reopen", help="Store the box of every frame, or undo that.")
    ] = None,
    withdraw: Annotated[
        bool | None, _option("--withdraw/--restore", help="Take it back, or undo that.")
    ] = None,
    annotator: AnnotatorOption = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Box an object on a frame, and be told which frame to box next. `export` gives every frame's box."""
    span, other = None if frames is None else read_range(frames), None if join is None else _read_id(join)
    with reach(project, server) as opened, working("Tracking"):
        followed = opened.get_track(_read_id(target)) if _TRACK.fullmatch(target) else None
        keys = [
            _read_key_frame(text, opened, followed.video if followed else target) for text in key_frames or []
        ]
        if followed is None:
            boxes = {key.frame: key.box for key in keys}
            followed = opened.track(
                target, boxes, strategy, label=label or "", frames=span, annotator=annotator
            )
            keys = [key for key in keys if key.gone]
        else:
            if withdraw is False:
                followed.restore()
            if label is not None or span:
                followed.change(label=label, frames=span)
        _edit(followed, keys, remove or [], annotator)
        if other is not None:
            followed.join(other)
        rest = None if split is None else followed.split(split)
        if finish is not None:
            followed.finish() if finish else followed.reopen()
        if withdraw:
            followed.withdraw()
        _report(followed, rest, json)


def _edit(followed: nextclip.Track, keys: list[KeyFrame], removed: list[int], annotator: str) -> None:
    for key in keys:
        if key.gone:
            followed.gone_from(key.frame, annotator=annotator)
        else:
            followed.set_box(key.frame, key.box, annotator=annotator)
    for frame in removed:
        followed.remove_box(frame)


def _report(followed: nextclip.Track, rest: nextclip.Track | None, json: bool) -> None:
    name, info = f"track-{followed.id}", followed.info
    wanted, wrong = (
        (None, None) if info.withdrawn else (followed.next_frame(wait=True), followed.wrong_share())
    )
    if json:
        split = {"rest": f"track-{rest.id}"} if rest else {}
        return print_json({"track": name, "next_frame": wanted, "wrong_share": wrong, **split})
    if rest:
        say(f"Frames {rest.info.start_frame}:{rest.info.end_frame} are now track-{rest.id}.")
    if info.withdrawn:
        return say(f"{name} is withdrawn. To bring it back: nextclip track {name} --restore")
    if info.finished:
        return say(f"{name} in {followed.video} is finished: the box of every frame is stored.", "bold")
    drawn = counted(len(info.key_frames), "key frame")
    say(f"{name} in {followed.video} has {drawn}; about {wrong:.0%} of its frames may be wrong.")
    if wanted is None:
        return say(f"It is good enough. To store its boxes: nextclip track {name} --finish", "bold")
    return say(f"Box frame {wanted} next: nextclip track {name} {wanted}@X,Y,W,H", "bold")


def _read_id(text: str) -> int:
    if not (match := _TRACK.fullmatch(text)):
        raise InvalidArgument(f"{text!r} is not a track. Write track-2, as `nextclip tracks` lists them.")
    return int(match[1])


def _read_key_frame(text: str, opened: nextclip.Project, video: str) -> KeyFrame:
    if not (match := _KEY_FRAME.fullmatch(text.strip())):
        raise InvalidArgument(f"{text!r} is not a box on a frame. Write 40@12,30,90,160 or 40@none.")
    frame = int(match["frame"])
    if not match["numbers"]:
        return KeyFrame(frame, None, gone=bool(match["gone"]))
    numbers: list[Any] = match["numbers"].split(",")
    if len(numbers) != 2:
        return KeyFrame(frame, Box.of(numbers))
    box = opened.propose_boxes(video, frame, numbers)[0]
    note(f"The proposed box on frame {frame} is {box}. If it is wrong, give that frame another.")
    return KeyFrame(frame, box)


def tracks(
    label: LabelFilter = "",
    video: Annotated[str, _option(help="Only this video's.")] = "",
    withdrawn: Annotated[bool, typer.Option("--withdrawn", help="List the withdrawn ones instead.")] = False,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """List the tracks."""
    with reach(project, server) as opened:
        found = [each.info for each in opened.tracks(label, video, withdrawn=withdrawn)]
    headings = ["track", "video", "label", "frames", "key frames", "state"]
    rows = (
        (
            f"track-{t.id}",
            t.video,
            t.label,
            f"{t.start_frame}:{t.end_frame}",
            len(t.key_frames),
            "withdrawn" if t.withdrawn else "finished" if t.finished else "open",
        )
        for t in found
    )
    print_json(found) if json else print_table(headings, rows)


COMMANDS = {"Label": {"track": track}, "Results": {"tracks": tracks}}
