"""MOTChallenge's text: frame, id, x, y, w, h and more. Frames, ids and pixels count from 1."""

from collections.abc import Iterator, Sequence

import numpy as np

from nextclip.formats.box_rows import add_objects, headless_grid, is_number, required, starts_with
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.numbers import plain
from nextclip.formats.paths import DIGITS
from nextclip.formats.sheets import Sheet, labels_of, stems
from nextclip.values.exchange import ImportOptions
from nextclip.values.labels import Box

_CLASSES = """pedestrian, person on vehicle, car, bicycle, motorbike, non motorized vehicle, static person, \
distractor, occluder, occluder on the ground, occluder full, reflection, crowd""".split(", ")  # noqa: SIM905


def fits(cells: list[str]) -> bool:
    return len(cells) >= 6 and all(map(is_number, cells[:6]))


def recognises(document: Document, options: ImportOptions) -> bool:
    return starts_with(document, options, fits)


def read(document: Document, findings: Findings) -> None:
    grid = headless_grid(document.text, fits, "frame, id, x, y, w, h")
    if (video := findings.video_of(document)) < 0:
        return
    ids, seventh = required(grid, 1, "id", whole=True), grid.numbers(6, "confidence")
    # Truth has a flag of 0 or 1 there. A tracker's output has -1, or a confidence.
    predicted = (ids < 0) | ((seventh != 0) & (seventh != 1) & ~np.isnan(seventh))
    findings.notes["{} left out, being flagged to be ignored.|row"] += int((seventh == 0).sum())
    keep = (seventh != 0) & ~(predicted & findings.skips_detections(int(predicted.sum())))
    grid, ids = grid.where(keep), ids[keep].astype(np.int64)
    alone = ids < 0  # a detection belongs to no object
    ids[alone] = -1 - np.arange(alone.sum())

    listed = document.beside.get(document.path.with_name("labels.txt"))
    names = [name.strip() for name in listed.text.splitlines()] if listed else _CLASSES
    classes = np.zeros(len(ids)) if grid.filled(9).any() else np.nan_to_num(grid.numbers(7, "class"))
    by_class = {
        number: names[int(number) - 1]
        if 1 <= number <= len(names)
        else f"class {number:g}"
        if number > 0
        else ""
        for number in np.unique(classes).tolist()
    }
    if findings.options.label and not listed and len(by_class) == 1:  # the numbers mean what a team likes
        by_class = dict.fromkeys(by_class, findings.options.label)
    labels = [by_class[number] for number in classes.tolist()]
    frames = required(grid, 0, "frame", whole=True).astype(np.int64) - 1
    boxes = np.column_stack([required(grid, 2 + at, f"box's {side}") for at, side in enumerate("xywh")])
    every = np.ones(len(ids), np.bool_)
    add_objects(findings, video, grid, ids, labels, frames, boxes - [1, 1, 0, 0], every, every)


def write(sheets: Sequence[Sheet], names: list[str] | None = None) -> bytes:
    """A class is a label's place among the `names`, from 1."""
    (sheet,) = sheets
    names = names or sheet.labels
    rows = [
        (frame + 1, number, f"{_sides(box)},1,{names.index(track.label) + 1},1")
        for number, track in enumerate(sheet.tracks, 1)
        for frame, box, _ in track.points
        if box
    ]
    rows += [
        (
            frame + 1,
            -1,
            f"{_sides(found.box or sheet.whole_picture)},{found.score:.4f},{names.index(found.label) + 1},-1",
        )
        for found in sheet.scored
        for frame in range(found.start_frame, found.end_frame)
    ]
    return "".join("{},{},{}\n".format(*row) for row in sorted(rows)).encode()


def files(sheets: Sequence[Sheet]) -> dict[str, bytes]:
    names = labels_of(sheets)
    return {path: content for pair in stems(sheets) for path, content in _sequence(*pair, names).items()}


def _sequence(name: str, sheet: Sheet, names: list[str]) -> dict[str, bytes]:
    video = sheet.video.row
    facts = {
        "name": " ".join(name.rpartition("/")[2].split()),
        "imDir": "img1",
        "frameRate": f"{sheet.rate:.6g}",
        "seqLength": video.frames,
        "imWidth": video.width,
        "imHeight": video.height,
        "imExt": ".jpg",
    }
    return {
        f"{name}/gt/gt.txt": write([sheet], names),
        f"{name}/gt/labels.txt": "".join(f"{label}\n" for label in names).encode(),
        f"{name}/seqinfo.ini": "".join(["[Sequence]\n", *(f"{k}={v}\n" for k, v in facts.items())]).encode(),
    }


def notes(sheets: Sequence[Sheet]) -> Iterator[str]:
    if len(names := labels_of(sheets)) > 1:
        yield f"TrackEval scores only class 1, which is {names[0]!r}. Export each label by itself."


def _sides(box: Box) -> str:
    return ",".join(plain(round(side, DIGITS)) for side in (box.x + 1, box.y + 1, box.w, box.h))
