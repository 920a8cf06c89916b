"""Writes "CVAT for video 1.1": a task for one video or clip, and a project for several."""

import zlib
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement

from nextclip.formats.documents import xml_bytes
from nextclip.formats.numbers import plain
from nextclip.formats.paths import DIGITS, Point
from nextclip.formats.sheets import Entry, Sheet, stems
from nextclip.values.detections import Detection
from nextclip.values.labels import Action, Box
from nextclip.values.text import printable

_UNNAMED = "object"  # CVAT needs a label


def write(sheets: Sequence[Sheet]) -> bytes:
    root = Element("annotations")
    _fill(root, version="1.1")
    meta = SubElement(root, "meta")
    project = None if len(sheets) == 1 else _fill(SubElement(meta, "project"), id=1, name="nextclip")
    parent = meta if project is None else SubElement(project, "tasks")
    offset = 0
    for task_id, sheet in enumerate(sheets, 1):
        task = _task(parent, task_id, sheet)
        owner = {} if project is None else {"task_id": str(task_id), "subset": "default"}
        for label, source, points, attributes in _tracks(sheet):
            track = SubElement(
                root, "track", owner, id=str(len(root) - 2), label=label or _UNNAMED, source=source
            )
            _add_boxes(track, points, offset, attributes)
        offset += sheet.end
    if project is not None:
        _fill(project, subsets="default")
    _add_labels(
        task if project is None else project,
        sorted({label or _UNNAMED for s in sheets for label in s.labels}),
        sorted({"nextclip", "score", *(name for s in sheets for entry in s.entries for name in entry.marks)}),
    )
    return xml_bytes(root)


def files(sheets: Sequence[Sheet]) -> dict[str, bytes]:
    return {
        f"{stem}_{sheet.start}-{sheet.end - 1}.xml" if sheet.asked else f"{stem}.xml": write([sheet])
        for stem, sheet in stems(sheets)
    }


def _fill(parent: Element, **children: object) -> Element:
    for tag, value in children.items():
        SubElement(parent, tag).text = str(value)
    return parent


def _task(parent: Element, task_id: int, sheet: Sheet) -> Element:
    size = sheet.end - sheet.start
    task = _fill(
        SubElement(parent, "task"),
        id=task_id,
        name=sheet.video.name,
        size=size,
        mode="interpolation",
        overlap=0,
    )
    _fill(task, subset="default", start_frame=sheet.start, stop_frame=sheet.end - 1, frame_filter="")
    _fill(SubElement(SubElement(task, "segments"), "segment"), id=task_id, start=0, stop=size - 1)
    _fill(SubElement(task, "original_size"), width=sheet.video.row.width, height=sheet.video.row.height)
    _fill(task, source=sheet.video.name)
    own = _fill(
        SubElement(task, "nextclip"), **({"reason": sheet.reason} if sheet.reason else {})
    )  # CVAT passes it by
    for label, viewing in sheet.viewings:
        _fill(SubElement(own, "watched"), name=label, first=viewing.start, after=viewing.end)
    return task


def _add_labels(parent: Element, names: list[str], marks: list[str]) -> None:
    labels = SubElement(parent, "labels")
    for name in names:
        attributes = SubElement(_fill(SubElement(labels, "label"), name=name, type="rectangle"), "attributes")
        for attribute in marks:
            _fill(
                SubElement(attributes, "attribute"),
                name=attribute,
                mutable=False,
                input_type="text",
                default_value="",
                values="",
            )


def _tracks(sheet: Sheet) -> Iterator[tuple[str, str, list[Point], dict[str, str]]]:
    for entry in sheet.actions:
        yield (
            entry.label,
            "manual",
            still_path(sheet, entry),
            _marks(entry, "action" if entry.box else "span"),
        )
    for track in sheet.tracks:
        points = track.points + [Point(track.end, None)] * (track.end < sheet.end)
        yield track.label, "manual", points, {"nextclip": f"track {track.start}:{track.end}"}
    for entry in sheet.scored:
        if points := still_path(sheet, entry):
            yield entry.label, "auto", points, _marks(entry, suggestion_mark(entry.label, points))


def _marks(entry: Entry, kind: str) -> dict[str, str]:
    texts = {
        name: f"{mark:.3f}" if name == "score" else str(mark).lower() for name, mark in entry.marks.items()
    }
    return {"nextclip": kind, **texts}


def suggestion_mark(label: str, points: Sequence[Point]) -> str:
    """It stays the same through CVAT for as long as nobody changes the label, the frames or the box."""
    shown = [point for point in points if point.box] or [Point(0, None)]
    sides = sorted({tuple(round(side) for side in point.box or ()) for point in shown})
    facts = printable(label), shown[0].frame, shown[-1].frame, sides
    return f"suggestion {zlib.crc32(ascii(facts).encode()):08x}"


def still_path(sheet: Sheet, action: Action | Detection | Entry) -> list[Point]:
    """A box that stands still for the span. Without a box of its own, it frames the whole picture."""
    box = action.box or sheet.whole_picture
    start, end = max(action.start_frame, sheet.start), min(action.end_frame, sheet.end)
    shown = [Point(frame, box, frame in (start, end - 1)) for frame in range(start, end)]
    return shown + [Point(end, None)] * (start < end < sheet.end)


def _add_boxes(track: Element, points: list[Point], offset: int, attributes: dict[str, str]) -> None:
    last = next((point.box for point in points if point.box), Box(0, 0, 1, 1))
    for frame, box, key in points:
        x, y, w, h = last = box or last
        corners = {"xtl": x, "ytl": y, "xbr": x + w, "ybr": y + h}
        flags = {"frame": frame + offset, "keyframe": int(key), "outside": int(not box), "occluded": 0}
        texts = {name: plain(round(value, DIGITS)) for name, value in (flags | corners).items()}
        element = SubElement(track, "box", texts, z_order="0")
        for name, text in attributes.items():
            SubElement(element, "attribute", name=name).text = text
