"""AVA's CSV: video, second, x1, y1, x2, y2, action and person, for one instant in each second."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from nextclip.formats.box_rows import headless_grid, is_number, required, starts_with
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.paths import covering
from nextclip.values.exchange import ImportOptions
from nextclip.values.labels import Action, Box

_ROW = "video, second, x1, y1, x2, y2, action"


def fits(cells: list[str]) -> bool:
    numbers = len(cells) >= 7 and all(map(is_number, cells[1:7]))
    shares = numbers and all(-0.1 <= float(cell.replace(",", ".")) <= 1.1 for cell in cells[2:6])
    return shares or (
        len(cells) > 1
        and cells[1].isdecimal()
        and bool(cells[0])
        and not any(cells[2:])
        and " " not in cells[0]
        and len(cells[1]) == 4
    )


def recognises(document: Document, options: ImportOptions) -> bool:
    return starts_with(document, options, fits)


def read(document: Document, findings: Findings) -> None:
    """A row stands for the second around its instant, and a person's rows in a run make one action."""
    grid = headless_grid(
        document.text, lambda cells: fits(cells) or (len(cells) == 2 and cells[1].isdecimal()), _ROW
    )
    eighth = grid.numbers(7, "person")
    if scored := bool((np.nan_to_num(eighth) % 1).any()):
        eighth = np.full(len(eighth), np.nan)
    if scored and findings.skips_detections(len(eighth)):
        return
    names, codes = grid.names(0)
    videos = np.array([findings.video(name) for name in names], np.int64)[codes]
    action_ids = grid.numbers(6, "action", whole=True)
    keep = videos >= 0
    grid, videos, action_ids, people = (
        grid.where(keep),
        videos[keep],
        action_ids[keep],
        np.nan_to_num(eighth[keep], nan=-1),
    )
    if not len(videos):
        return
    known = _label_map(findings.options.label_map)
    labels = {int(n): known.get(int(n), f"{n:.0f}") for n in np.unique(action_ids[~np.isnan(action_ids)])}
    labels = {number: name for number, name in labels.items() if findings.label(name, "the actions") >= 0}
    seconds = required(grid, 1, "second", whole=True)
    corners = np.column_stack(
        [grid.numbers(2 + at, name) for at, name in enumerate(("x1", "y1", "x2", "y2"))]
    )
    wrong = ~((corners >= -0.1) & (corners <= 1.1)).all(axis=1) | (corners[:, 2:] < corners[:, :2]).any(
        axis=1
    )
    empty = np.isnan(corners).all(axis=1) & np.isnan(action_ids)
    grid.refuse(
        (wrong | np.isnan(action_ids)) & ~empty,
        lambda _: f"a row should be {_ROW}, with corners from 0 to 1.",
    )
    spans = findings.to_frames(videos, seconds[:, None] + [-0.5, 0.5], grid.place).astype(np.int64).tolist()

    seen: dict[int, list[tuple[int, int, Box | None]]] = defaultdict(list)
    doing: dict[int, dict[tuple[str, float], list[tuple[int, int, Box | None]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for video, (start, end), (left, top, right, bottom), number, person in zip(
        videos.tolist(), spans, corners.tolist(), action_ids.tolist(), people.tolist(), strict=True
    ):
        seen[video].append((start, end, None))
        if number in labels:
            size = findings.videos[video].row
            box = Box(
                left * size.width,
                top * size.height,
                (right - left) * size.width,
                (bottom - top) * size.height,
            )
            doing[video][labels[number], person].append((start, end, box))
    for video, instants in seen.items():
        size = findings.videos[video].row
        actions = [
            (label, Action(start, end, covering(boxes, size.width, size.height)))
            for (label, _), rows in doing[video].items()
            for start, end, boxes in _runs(rows)
        ]
        # At an instant that it lists, AVA lists every action.
        watched = [(label, start, end) for start, end, _ in _runs(instants) for label in labels.values()]
        findings.add_answer(video, actions, (0, size.frames), watched, findings.videos[video].name)


def _runs(rows: Iterable[tuple[int, int, Box | None]]) -> Iterator[tuple[int, int, list[Box]]]:
    run: tuple[int, int, list[Box]] | None = None
    for start, end, box in sorted(rows, key=lambda row: row[:2]):
        if run and start > run[1]:
            yield run
            run = None
        run = (run[0], max(end, run[1]), run[2]) if run else (start, end, [])
        run[2].extend([box] if box else [])
    if run:
        yield run


def _label_map(text: str) -> dict[int, str]:
    items = (
        (re.search(r"id\s*:\s*(\d+)", item), re.search(r'name\s*:\s*"([^"\n]*)"', item))
        for item in text.split("}")
    )
    return {int(number[1]): name[1] for number, name in items if number and name}
