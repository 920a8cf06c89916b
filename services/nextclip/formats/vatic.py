"""VATIC's text: id, x1, y1, x2, y2, frame, lost, occluded, generated and a quoted label."""

from collections.abc import Sequence

import numpy as np

from nextclip.formats.box_rows import add_objects, headless_grid, is_number, required, starts_with
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.paths import Point
from nextclip.formats.sheets import Sheet, stems
from nextclip.values.exchange import ImportOptions
from nextclip.values.labels import Box

_ROW = 'id x1 y1 x2 y2 frame lost occluded generated "label"'


def fits(cells: list[str]) -> bool:
    flags = all(cell in ("0", "1") for cell in cells[6:9])
    return len(cells) >= 10 and all(map(is_number, cells[:6])) and flags and not is_number(cells[9] or "0")


def recognises(document: Document, options: ImportOptions) -> bool:
    return starts_with(document, options, fits)


def read(document: Document, findings: Findings) -> None:
    grid = headless_grid(
        document.text, lambda cells: len(cells) >= 9 and all(map(is_number, cells[:9])), _ROW
    )
    if (video := findings.video_of(document)) < 0:
        return
    scored = np.array([text.startswith("score=") for text in grid.texts(10)], np.bool_)
    grid = grid.where(~scored) if findings.skips_detections(int(scored.sum())) else grid
    ids, frames, lost, generated = (
        required(grid, column, _ROW.split()[column], whole=True).astype(np.int64) for column in (0, 5, 6, 8)
    )
    corners = np.column_stack([required(grid, column, _ROW.split()[column]) for column in range(1, 5)])
    boxes = np.hstack([corners[:, :2], corners[:, 2:] - corners[:, :2]])
    add_objects(findings, video, grid, ids, grid.texts(9), frames, boxes, lost == 0, generated == 0)


def write(sheets: Sequence[Sheet]) -> bytes:
    (sheet,) = sheets
    lines = []
    objects = [([track.label], track.points) for track in sheet.tracks]
    for event in sheet.events:
        still, frames = event.box or sheet.whole_picture, range(event.start_frame, event.end_frame)
        points = [Point(frame, still, frame in (frames[0], frames[-1])) for frame in frames]
        objects.append(([event.label, *(f"{name}={value}" for name, value in event.marks.items())], points))
    for number, (words, points) in enumerate(objects):
        label = '" "'.join(word.replace('"', '""') for word in words)
        last = next((point.box for point in points if point.box), Box(0, 0, 1, 1))
        for frame, box, key in points:
            x, y, w, h = last = box or last  # a lost row has a box too
            corners = (
                f"{round(x)} {round(y)} {max(round(x + w), round(x) + 1)} {max(round(y + h), round(y) + 1)}"
            )
            lines.append(f'{number} {corners} {frame} {int(not box)} 0 {int(not key)} "{label}"\n')
    return "".join(lines).encode()


def files(sheets: Sequence[Sheet]) -> dict[str, bytes]:
    return {f"{stem}.txt": write([sheet]) for stem, sheet in stems(sheets)}
