"""VATIC's text: id, x1, y1, x2, y2, frame, lost, occluded, generated and a quoted label."""

from collections.abc import Sequence

import numpy as np

from nextclip.formats.box_rows import add_objects, headless_grid, is_number, required
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.sheets import Sheet
from nextclip.values.labels import Box

_ROW = 'id x1 y1 x2 y2 frame lost occluded generated "label"'


def fits(cells: list[str]) -> bool:
    flags = all(cell in ("0", "1") for cell in cells[6:9])
    return len(cells) >= 10 and all(map(is_number, cells[:6])) and flags and not is_number(cells[9] or "0")


def read(document: Document, findings: Findings) -> None:
    grid = headless_grid(
        document.text, lambda cells: len(cells) >= 9 and all(map(is_number, cells[:9])), _ROW
    )
    if (video := findings.video_of(document)) < 0:
        return
    ids, frames, lost, generated = (
        required(grid, column, _ROW.split()[column], whole=True).astype(np.int64) for column in (0, 5, 6, 8)
    )
    corners = np.column_stack([required(grid, column, _ROW.split()[column]) for column in range(1, 5)])
    names, codes = grid.names(9)
    boxes = np.hstack([corners[:, :2], corners[:, 2:] - corners[:, :2]])
    labels = [names[code] for code in codes.tolist()]
    add_objects(findings, video, grid, ids, labels, frames, boxes, lost == 0, generated == 0)


def write(sheets: Sequence[Sheet]) -> bytes:
    (sheet,) = sheets
    lines = []
    for number, track in enumerate(sheet.tracks):
        label = track.label.replace('"', '""')
        last = next((point.box for point in track.points if point.box), Box(0, 0, 1, 1))
        for frame, box, key in track.points:
            x, y, w, h = last = box or last  # a lost row has a box too
            corners = (
                f"{round(x)} {round(y)} {max(round(x + w), round(x) + 1)} {max(round(y + h), round(y) + 1)}"
            )
            lines.append(f'{number} {corners} {frame} {int(not box)} 0 {int(not key)} "{label}"\n')
    return "".join(lines).encode()
