"""Reads "CVAT for video 1.1": the export of a task, a job or a project."""

import math
import re
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

import numpy as np

from nextclip.formats.cvat_writing import suggestion_mark
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.paths import Path, Point, from_corners, upright
from nextclip.values.errors import InvalidArgument, OutsideVideo
from nextclip.values.exchange import ImportOptions

_OFF_THE_LINE = 1.0  # pixels; CVAT rounds what it interpolates to a hundredth


@dataclass
class _Task:
    about: Element
    start: int
    step: int
    offset: int = 0
    """What a project's export adds to its frames."""
    tracks: list[Element] = field(default_factory=list)


def recognises(document: Document, _options: ImportOptions) -> bool:
    return document.syntax == "xml"


def read(document: Document, findings: Findings) -> None:
    root = document.xml
    if root.tag != "annotations":
        raise InvalidArgument(f"CVAT's XML starts with <annotations>, not <{root.tag}>.")
    if root.find("image") is not None:
        raise InvalidArgument('this is "CVAT for images". Export the task as "CVAT for video".')
    meta = next(root.iterfind("meta"), Element("meta"))
    tasks = _tasks(meta)
    for track in root.iterfind("track"):
        task = tasks.get(track.get("task_id", "")) if len(tasks) > 1 else next(iter(tasks.values()))
        if task is None:
            raise InvalidArgument(f"track {track.get('id')}: its task_id is not among the project's tasks.")
        task.tracks.append(track)
    for name in (label.findtext("name", "") for label in meta.iterfind("*/labels/label")):
        if findings.is_action(name) and (code := findings.label(name, "the labels")) >= 0:
            findings.asked.add(code)
    for task in tasks.values():
        source = task.about.findtext("source") or meta.findtext("source") or ""
        if (
            video := findings.video_of(document, source.strip(), task.about.findtext("name", "").strip())
        ) >= 0:
            _read_task(task, meta, video, findings)


def _tasks(meta: Element) -> dict[str, _Task]:
    found = (
        meta.findall("project/tasks/task") or meta.findall("task") or meta.findall("job") or [Element("task")]
    )
    tasks, offsets = {}, defaultdict[str, int](int)
    for about in sorted(found, key=lambda about: _whole(about, "id")):
        step = re.search(r"step\s*=\s*([1-9]\d{0,8})", about.findtext("frame_filter", ""))
        task = _Task(about, _whole(about, "start_frame"), int(step[1]) if step else 1)
        subset = about.findtext("subset", "")
        task.offset = offsets[subset]
        offsets[subset] += task.start + task.step * _whole(about, "size")
        tasks[about.findtext("id", "").strip()] = task
    return tasks


def _whole(parent: Element, path: str, default: int = 0) -> int:
    text = parent.findtext(path, "").strip()
    if text and not re.fullmatch(r"\d{1,18}", text):
        raise InvalidArgument(f"<{path}> should be a whole number, not {text[:40]!r}.")
    return int(text) if text else default


def _read_task(task: _Task, meta: Element, video: int, findings: Findings) -> None:
    footage = findings.videos[video]
    length, place = footage.row.frames, f"the task for {footage.name}"
    last = _whole(task.about, "stop_frame", length - 1)
    within = (task.start, min(last + task.step, length))
    if task.start >= length:
        raise OutsideVideo(f"{place} starts on frame {task.start}, but the video has {length} frames.")
    sized = task.about if task.about.find("original_size") is not None else meta
    scales = findings.scales(
        video, _whole(sized, "original_size/width"), _whole(sized, "original_size/height")
    )
    own = task.about.find("nextclip")
    paths, unchecked = [], set()
    for number, track in enumerate(task.tracks):
        boxes = track.findall("box")
        if not boxes:
            findings.notes["{} left out, not being of boxes.|track"] += 1
            continue
        try:
            points = {
                (
                    point := _point(box, task.offset, scales, footage.row.width, footage.row.height)
                ).frame: point
                for box in boxes
            }
        except (KeyError, ValueError, OverflowError) as error:
            cause = (
                f"a box has no {error}"
                if isinstance(error, KeyError)
                else f"a box is not made of numbers ({error})"
            )
            raise InvalidArgument(
                f"track {track.get('id', number)} ({track.get('label')}): {cause}."
            ) from None
        ordered = [points[frame] for frame in sorted(points)]
        marks = {each.get("name", ""): (each.text or "").strip() for each in boxes[0].iterfind("attribute")}
        if _is_unchecked(track, marks, task.offset) and findings.skips_detections(1):
            unchecked.add(track.get("label", ""))
            continue
        said = marks.get("nextclip", "")
        kind = said.partition(" ")[0] if said.startswith(("track", "action", "span")) else ""
        # The range and the key frames are as nextclip wrote them only until CVAT has had the file.
        if own is not None and (span := re.fullmatch(r"track (\d+):(\d+)", said)):
            paths.append(
                Path(track.get("label", ""), ordered, (int(span[1]), int(span[2])), kind, complete=True)
            )
        else:
            paths.append(Path(track.get("label", ""), _with_hidden_keys(ordered), within, kind))
    stated = [
        (part.findtext("name", ""), _whole(part, "first"), _whole(part, "after"))
        for part in task.about.iterfind("nextclip/watched")
    ]
    actions = findings.add_paths(video, paths, place)
    if unchecked and not stated:  # what they suggest may be there, so the rest of the task is no negative
        findings.note(
            "In CVAT, change a suggestion or clear its score to accept it, and delete it to reject it."
        )
        stated = [(label, a.start_frame, a.end_frame) for label, a in actions if label in unchecked]
    elif not unchecked:
        findings.mentioned.add((video, *within))
    findings.add_answer(video, actions, within, stated, place)


def _is_unchecked(track: Element, marks: dict[str, str], offset: int) -> bool:
    """CVAT calls whatever was uploaded "file", until someone moves it."""
    source, mark = track.get("source"), marks.get("nextclip", "")
    if source != "file" or not marks.get("score"):
        return source == "auto"
    points = [_point(box, offset, (1, 1), sys.maxsize, sys.maxsize) for box in track.iterfind("box")]
    return mark == suggestion_mark(track.get("label", ""), points) if mark.startswith("suggestion") else True


def _point(box: Element, offset: int, scales: tuple[float, float], width: int, height: int) -> Point:
    given = box.attrib
    frame, key = int(given["frame"]) - offset, _flag(given.get("keyframe", "1"))
    if _flag(given.get("outside", "0")):
        return Point(frame, None, key)
    corners = float(given["xtl"]), float(given["ytl"]), float(given["xbr"]), float(given["ybr"])
    left, top, right, bottom = turned(corners, float(given.get("rotation", 0)))
    if not math.isfinite(left + top + right + bottom):
        raise ValueError("one is not finite")
    across, down = scales
    return Point(
        frame, from_corners(left * across, top * down, right * across, bottom * down, width, height), key
    )


def turned(corners: tuple[float, float, float, float], degrees: float) -> tuple[float, float, float, float]:
    """CVAT turns a box about its middle."""
    left, top, right, bottom = corners
    return upright(corners, degrees, ((left + right) / 2, (top + bottom) / 2)) if degrees else corners


def _flag(text: str) -> bool:
    return bool(("0", "1", "false", "true").index(text.strip().lower()) % 2) if text != "0" else False


def _with_hidden_keys(points: list[Point]) -> list[Point]:
    """Scripts mark boxes as interpolated that are not. If any is off the straight line, all are kept."""
    if all(point.key for point in points):
        return points
    shown = np.array([(point.frame, point.key, *point.box) for point in points if point.box]).reshape(-1, 6)
    keys = shown[shown[:, 1] == 1]
    if len(keys):
        # CVAT moves a box towards the key frame that hides it, whose place is not kept here.
        hiding = [point.frame for point in points if point.key and not point.box]
        before = np.searchsorted(keys[:, 0], shown[:, 0], "right") - 1
        fading = np.searchsorted(hiding, keys[before, 0]) < np.searchsorted(
            hiding, np.append(keys[1:, 0], np.inf)[before]
        )
        line = np.column_stack([np.interp(shown[:, 0], keys[:, 0], keys[:, side]) for side in range(2, 6)])
        if np.abs(line - shown[:, 2:])[~fading].max(initial=0) <= _OFF_THE_LINE:
            return points
    return [point._replace(key=True) for point in points]
