"""Label Studio's regions (`timelinelabels` and `videorectangle`), and its ticks, which are not frames."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NotRequired

import numpy as np
from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from al_core.arrays import Floats, Ints
from nextclip.formats.documents import parse_xml, shaped
from nextclip.formats.library import Footage
from nextclip.formats.paths import Path, Point, from_corners, upright
from nextclip.formats.sheets import Entry
from nextclip.media.previews import proxy_times
from nextclip.values.detections import Detection
from nextclip.values.errors import InvalidArgument, OutsideVideo
from nextclip.values.labels import Action, Box

DEFAULT_RATE = 24.0
_SEEK = 0.002  # tick n shows the picture this long after (n - 1) / rate
_FASTEST = 1000

Finite = Annotated[float, Field(allow_inf_nan=False, gt=-1e9, lt=1e9)]
Json = dict[str, Any]


def played_rate(frame_rate: float) -> float:
    """The editor takes a `frameRate` below 1 for the length of a frame, and 0 for none."""
    return 1 / frame_rate if 0 < frame_rate < 1 else frame_rate or DEFAULT_RATE


def _in_browser(video: Footage) -> Floats:
    return video.seconds + video.timeline.origin


class Ticks:
    """The steps of Label Studio's player through the frames from `start` up to `end`. They count from 1."""

    def __init__(self, video: Footage, rate: float, start: int, end: int, cut: bool = False) -> None:
        """It plays the video's own file or else a `cut` of it, whose times are whole milliseconds."""
        if not 0 < rate <= _FASTEST:
            raise InvalidArgument(f"The frame rate must be above 0 and at most {_FASTEST}, not {rate:g}.")
        self.video, self.rate, self.start, self.end = video, rate, start, end
        seconds = np.array(proxy_times(video.timeline, start, end)) / 1000 if cut else _in_browser(video)
        times = np.arange(max(math.ceil((seconds[-1] - _SEEK) * rate), 1)) / rate + _SEEK
        self.shown: Ints = start + np.searchsorted(seconds[1:-1], times + 1e-9, "right")
        """The frame on screen at each tick."""

    @staticmethod
    def exact(video: Footage, start: int, end: int, cut: bool = False) -> "Ticks":
        """At the video's own rate or, where that varies, at one that shows every frame."""
        gaps = np.diff(video.seconds[start : end + 1])
        own = Ticks(video, min(max(round(1 / float(gaps.mean()), 6), 1), _FASTEST), start, end, cut)
        if np.array_equal(np.unique(own.shown), np.arange(start, end)):
            return own
        return Ticks(video, min(math.ceil(1.01 / gaps.min()), _FASTEST), start, end, cut)

    def frame(self, tick: float) -> int:
        if not 0 <= tick <= len(self.shown) + self.rate:  # the player measures the length in its own way
            raise OutsideVideo(
                f"frame {tick:g} is outside {self.video.name}, which has {len(self.shown)} at {self.rate:g} "
                "a second. Is that the rate of the Label Studio project?"
            )
        return int(self.shown[min(max(round(tick), 1), len(self.shown)) - 1])

    def after(self, tick: float) -> int:
        """The end of a span whose last tick this is."""
        last = self.frame(tick)
        return self.end if tick >= len(self.shown) else max(last + 1, self.frame(tick + 1))

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The first and last tick of a span of frames; at least one."""
        first, after = np.searchsorted(self.shown, [start, end]).tolist()
        first = min(first + 1, len(self.shown))
        return first, max(after, first)


@dataclass(frozen=True)
class Config:
    """What matters of a project's labelling configuration."""

    video: str = "video"
    field: str = "video"
    """The name of the <Video>, and the key of the task's data that it plays."""
    rate: float | str = "fps"
    """A number, or the key of the task's data that has it."""
    timeline: str = "actions"
    rectangle: str = "box"
    """The names of the two tools; empty for one that it lacks."""
    timeline_labels: tuple[str, ...] = ()
    rectangle_labels: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    """Every key of a task's data that it shows. A task must have them all."""
    objects: int = 1
    """How many things it shows from a task's data, the video included."""

    @property
    def labels(self) -> tuple[str, ...]:
        """The actions asked for. Beside a timeline, a label that only boxes have is an object."""
        return self.timeline_labels or self.rectangle_labels

    @staticmethod
    def parse(xml: str) -> "Config":
        tags: dict[str, Any] = {}
        elements = list(parse_xml(xml).iter())
        for element in elements:
            element.attrib = {name.lower(): value for name, value in element.attrib.items()}
            tags.setdefault(element.tag.lower(), element)
        if "video" not in tags or not {"timelinelabels", "videorectangle"} & tags.keys():
            raise InvalidArgument(
                "The configuration needs a <Video>, with <TimelineLabels> or <VideoRectangle>."
            )

        def name(tag: str) -> str:
            return str(tags[tag].get("name", "")) if tag in tags else ""

        def labels(tag: str) -> tuple[str, ...]:
            found = (
                (child.get("alias") or child.get("value") for child in tags[tag].iter())
                if tag in tags
                else ()
            )
            return tuple(dict.fromkeys(value for value in found if value and not value.startswith("$")))

        rate = tags["video"].get("framerate", "").strip() or str(DEFAULT_RATE)
        if not re.fullmatch(r"\$\w+|\d+\.?\d*|\.\d+", rate):
            raise InvalidArgument(
                f"The labelling configuration's frameRate, {rate!r}, is not a number or a $key."
            )
        return Config(
            name("video"),
            tags["video"].get("value", "").lstrip("$"),
            rate[1:] if rate.startswith("$") else float(rate),
            name("timelinelabels"),
            name("videorectangle"),
            labels("timelinelabels"),
            labels("labels") if "videorectangle" in tags else (),
            tuple(re.findall(r"\$([A-Za-z_]\w*)", xml)),
            sum("name" in tag.attrib and "$" in tag.get("value", "") for tag in elements),
        )

    def rate_for(self, data: Json) -> float:
        try:
            return played_rate(float(data.get(self.rate, 0)) if isinstance(self.rate, str) else self.rate)
        except (TypeError, ValueError):
            return DEFAULT_RATE  # as the player does


class _Range(TypedDict):
    start: Finite
    end: Finite


class _Timeline(TypedDict):
    ranges: list[_Range]
    timelinelabels: NotRequired[list[str]]


class _Key(TypedDict):
    frame: Finite
    x: Finite
    y: Finite
    width: Finite
    height: Finite
    enabled: NotRequired[bool]
    rotation: NotRequired[Finite | None]
    tracked: NotRequired[bool]


class _Rectangle(TypedDict):
    sequence: list[_Key]
    labels: NotRequired[list[str] | None]
    hidden: NotRequired[list[int]]
    """This, `kind`, `frames` and `tracked` are nextclip's own. The editor drops this when it saves."""
    kind: NotRequired[str]
    frames: NotRequired[tuple[int, int]]


_TIMELINE, _RECTANGLE = TypeAdapter(_Timeline), TypeAdapter(_Rectangle)


def read_regions(result: Iterable[Json], ticks: Ticks) -> tuple[list[tuple[str, Action]], list[Path], int]:
    """The labelled spans, the moving boxes, and how many regions are of other kinds."""
    spans, paths, others = [], [], 0
    for region in result:
        place = f"region {region.get('id', '')}".rstrip()
        if region.get("type") == "timelinelabels":
            if (
                isinstance(given := region.get("value"), dict)
                and "sequence" in given
                and not given.get("ranges")
            ):
                continue  # with both tools in one project, each box is exported as one of these too
            value = shaped(_TIMELINE, region.get("value"), place)
            for first, last in (sorted((part["start"], part["end"])) for part in value["ranges"]):
                span = Action(ticks.frame(first), ticks.after(last))
                spans += [(label, span) for label in value.get("timelinelabels") or [""]]
        elif region.get("type") == "videorectangle":
            drawn = shaped(_RECTANGLE, region.get("value"), place)
            points, kind = _points(drawn, ticks), drawn.get("kind", "")
            within = drawn.get("frames", (ticks.start, ticks.end))
            paths += [
                Path(label, points, within, kind, "hidden" in drawn) for label in drawn.get("labels") or [""]
            ]
        else:
            others += 1
    return spans, paths, others


def _points(drawn: _Rectangle, ticks: Ticks) -> list[Point]:
    width, height = ticks.video.row.width, ticks.video.row.height
    own = "hidden" in drawn
    points: dict[int, Point] = {}
    for key in sorted(drawn["sequence"], key=lambda key: key["frame"]):
        x, y = key["x"] * width / 100, key["y"] * height / 100
        corners = x, y, x + key["width"] * width / 100, y + key["height"] * height / 100
        box = from_corners(*upright(corners, key.get("rotation") or 0, (x, y)), width, height)
        frame = ticks.frame(key["frame"])
        points[frame] = Point(frame, box, not (own and key.get("tracked")))
        if not key.get("enabled", True) and (after := ticks.after(key["frame"])) < ticks.end:
            points[after] = Point(after, None, not own)
    points |= {frame: Point(frame, None) for frame in drawn.get("hidden", [])}
    return [points[frame] for frame in sorted(points)]


def with_boxes(
    spans: Sequence[tuple[str, Action]], boxed: Iterable[tuple[str, Action]]
) -> list[tuple[str, Action]]:
    """A box drawn within a span of its label is that action's box, and not a second action."""
    actions, free = list(spans), set(range(len(spans)))
    alike = defaultdict(list)
    for at, pair in reversed(list(enumerate(spans))):
        alike[pair].append(at)
    for label, drawn in boxed:
        exact = [at for at in alike[label, Action(drawn.start_frame, drawn.end_frame)] if at in free]
        shares = {
            at: _share(spans[at][1], drawn) for at in exact[-1:] or sorted(free) if spans[at][0] == label
        }
        best = max(shares, key=shares.__getitem__, default=None)
        if best is None or shares[best] <= 0:
            actions.append((label, drawn))
        else:
            free.remove(best)
            actions[best] = (label, Action(spans[best][1].start_frame, spans[best][1].end_frame, drawn.box))
    return actions


def _share(a: Action, b: Action) -> float:
    both = min(a.end_frame, b.end_frame) - max(a.start_frame, b.start_frame)
    return both / (max(a.end_frame, b.end_frame) - min(a.start_frame, b.start_frame))


def action_regions(config: Config, ticks: Ticks, action: Entry, name: str) -> list[Json]:
    if action.end_frame <= ticks.start or action.start_frame >= ticks.end:
        return []
    first, last = ticks.covering(action.start_frame, action.end_frame)
    regions, label = [], action.label
    if config.timeline:
        value = {"ranges": [{"start": first, "end": last}], "timelinelabels": [label]}
        regions.append(_region(config, config.timeline, "timelinelabels", name, value))
    if config.rectangle and label in config.rectangle_labels and (action.box or not config.timeline):
        box = action.box or Box(0, 0, ticks.video.row.width, ticks.video.row.height)
        keys = [_key(ticks, tick, box, tick < last) for tick in sorted({first, last})]
        said = {"kind": "action"} if action.score is None else {}
        regions.append(_rectangle(config, ticks, f"{name}b", label, keys, said))
    scored = {} if action.score is None else {"score": action.score}
    texts = [name if mark is True else mark for name, mark in action.marks.items() if name != "score"]
    return [region | scored | ({"meta": {"text": texts}} if texts else {}) for region in regions]


def track_region(config: Config, ticks: Ticks, label: str, points: Sequence[Point], name: str) -> Json:
    """Its key frames, and the tracker's boxes where it appears and leaves. `points` has every frame."""
    keys, shown = [], {point.frame for point in points if point.box} | {ticks.end}
    for frame, box, key in points:
        leaves = frame + 1 not in shown
        if box and (key or leaves or frame - 1 not in shown):
            tick = ticks.covering(frame, frame + 1)[leaves]
            keys.append(_key(ticks, tick, box, not leaves) | ({} if key else {"tracked": True}))
    hidden = [frame for frame, box, key in points if key and not box]
    own = {"kind": "track", "hidden": hidden, "frames": (points[0].frame, points[-1].frame + 1)}
    return _rectangle(config, ticks, name, label, keys, own)


def _key(ticks: Ticks, tick: int, box: Box, enabled: bool) -> Json:
    width, height = ticks.video.row.width, ticks.video.row.height
    sides = {"x": box.x / width, "y": box.y / height, "width": box.w / width, "height": box.h / height}
    percent = {side: 100 * share for side, share in sides.items()}
    return {"frame": tick, "enabled": enabled, **percent, "rotation": 0, "time": tick / ticks.rate}


def _rectangle(config: Config, ticks: Ticks, name: str, label: str, keys: list[Json], more: Json) -> Json:
    length = {"framesCount": len(ticks.shown), "duration": len(ticks.shown) / ticks.rate}
    value = {"labels": [label] if label else [], **length, "sequence": keys, **more}
    return _region(config, config.rectangle, "videorectangle", name, value)


def _region(config: Config, tool: str, kind: str, name: str, value: Json) -> Json:
    return {"id": name, "from_name": tool, "to_name": config.video, "type": kind, "value": value}


def prediction(config: Config, ticks: Ticks, found: Sequence[Detection | Entry], model_version: str) -> Json:
    entries = [each if isinstance(each, Entry) else Entry.of(each.label, each) for each in found]
    return {
        "result": [
            r for at, entry in enumerate(entries) for r in action_regions(config, ticks, entry, f"d{at}")
        ],
        "score": max((entry.score or 0 for entry in entries), default=0.0),
        "model_version": model_version,
    }
