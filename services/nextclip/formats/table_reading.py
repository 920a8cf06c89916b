"""Reads CSV and Parquet: a row for each action, negative, key frame and detection."""

import math
import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from al_core.arrays import Floats, Ints
from nextclip.formats.cells import FORMULA, Grid, first_row, read_grid
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings, Spans, check_boxes
from nextclip.formats.paths import Path, Point
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import LARGEST_LABEL_FILE, MOST_IMPORTED_ROWS
from nextclip.values.labels import Box
from nextclip.values.limits import check_count

_SECONDS = ("seconds", "second", "secs", "sec", "s", "time", "mmss", "hhmmss")
_ENDS = {"start": ("start", "begin", "from"), "end": ("end", "stop", "to")}
# A heading counts without its case, spaces and punctuation. An earlier spelling wins over a later one.
_SPELLINGS = {
    "video": ["video", "videoname", "videopath", "filename", "file", "mediafile", "path", "videoid", "clip"],
    "label": ["label", "labelname", "action", "class", "behavior", "behaviour", "category"],
    **{f"{end}_frame": [f"{word}frame" for word in words] + [f"frame{end}"] for end, words in _ENDS.items()},
    **{
        f"{end}_seconds": [word + unit for word in words for unit in _SECONDS] for end, words in _ENDS.items()
    },
    **{end: list(words) for end, words in _ENDS.items()},
    **{f"watched_{end}": [f"watched{end}", f"watched{end}frame"] for end in _ENDS},
    **{f"watched_{end}_seconds": [f"watched{end}{unit}" for unit in _SECONDS] for end in _ENDS},
    "x": ["x"],
    "y": ["y"],
    "w": ["w", "width"],
    "h": ["h", "height"],
    "frame": ["frame"],
    "track": ["track", "trackid"],
    "score": ["score"],
}


def _columns(headings: Sequence[str], strict: bool = False) -> dict[str, int]:
    keys = [re.sub(r"[\W_]", "", heading.casefold()) for heading in headings]
    found = {}
    for name, spellings in _SPELLINGS.items():
        if key := next((spelling for spelling in spellings if spelling in keys), None):
            if strict and keys.count(key) > 1:
                raise InvalidArgument(f"two columns are called {headings[keys.index(key)]!r}. Remove one.")
            found[name] = keys.index(key)
    if "x" not in found and "y" not in found:  # then a width and a height are the picture's
        return {name: at for name, at in found.items() if name not in ("w", "h")}
    return found


def find_header(text: str) -> tuple[int, str, list[str]] | None:
    def fits(cells: list[str]) -> bool:
        return len(found := _columns(cells)) >= 2 and not found.keys().isdisjoint(("video", "label", "frame"))

    header = first_row(text, lambda cells: fits(cells) and all(len(cell) < 200 for cell in cells))
    # A title may hold two such words, but not three.
    return first_row(text, lambda cells: fits(cells) and len(_columns(cells)) >= 3) or header


def read_csv(document: Document, findings: Findings) -> None:
    if not (header := find_header(document.text)):
        raise InvalidArgument(
            "there is no header row. It needs the columns video, label, start_frame and end_frame "
            "(or start_seconds and end_seconds)."
        )
    skipped, separator, headings = header
    grid = read_grid(document.text, skipped + 1, separator, headings)
    for column in range(len(headings), grid.table.num_columns):
        grid.refuse(
            grid.filled(column),
            lambda _: f"there are more cells than headings. Quote a cell that holds {separator!r}.",
        )
    first = min(_columns(headings).values())
    names, codes = grid.names(first)
    if headings[first] in names:  # files that were joined repeat their header
        others, other_codes = grid.names(last := max(_columns(headings).values()))
        grid = grid.where(
            (codes != names.index(headings[first])) | (np.array(others)[other_codes] != headings[last])
        )
    if len(grid.lines) and not re.search(r"\d", str(grid.table.slice(0, 1).to_pylist()[0].values())):
        named = [grid.filled(at)[0] for name, at in _columns(headings).items() if name in ("video", "label")]
        grid = grid.where(np.arange(len(grid.lines)) >= (not any(named)))  # a row of units
    _read(grid, document, findings, quoted=True)


def read_parquet(document: Document, findings: Findings) -> None:
    try:
        file = pq.ParquetFile(pa.BufferReader(document.content))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_count(file.metadata.num_rows, MOST_IMPORTED_ROWS, "rows")
        check_count(sum(group.total_byte_size for group in groups), 4 * LARGEST_LABEL_FILE, "unpacked bytes")
        names = file.schema_arrow.names
        table = file.read([names[at] for at in _columns(names, strict=True).values()])
        _read(Grid(table.column_names, table, np.arange(1, len(table) + 1), "row"), document, findings, False)
    except (pa.ArrowException, OSError) as error:
        raise InvalidArgument(f"this is not a Parquet table of labels ({error}).") from None


def _read(grid: Grid, document: Document, findings: Findings, quoted: bool) -> None:
    columns = _columns(grid.headings, strict=True)

    def names(column: str) -> tuple[list[str], Ints]:
        texts, codes = grid.names(columns.get(column))
        return [_unguarded(text) for text in texts] if quoted else texts, codes

    scored = ~np.isnan(grid.numbers(columns.get("score"), "score"))
    if findings.skips_detections(int(scored.sum())):
        grid = grid.where(~scored)
    texts, codes = names("video")
    if "video" in columns:
        grid.refuse(~grid.filled(columns["video"]), lambda _: "there is no video. Fill it in on every row.")
    video = np.array([findings.video(t) if t else findings.video_of(document) for t in texts], np.int64)[
        codes
    ]
    findings.mentioned.update((at, np.nan, np.nan) for at in np.unique(video[video >= 0]).tolist())
    texts, codes = names("label")
    firsts = np.unique(codes, return_index=True)[1]
    label = np.array(
        [findings.label(t, grid.place(at)) for t, at in zip(texts, firsts, strict=True)], np.int64
    )[codes]
    findings.asked.update(
        np.unique(label[(label >= 0) & ~grid.filled(columns.get("track"))]).tolist()
        if "frame" not in columns
        else []
    )
    wanted = (video >= 0) & (label >= 0)
    grid, video, label = grid.where(wanted), video[wanted], label[wanted]

    frames, watched = _spans(grid, columns, video, findings)
    box = np.column_stack([grid.numbers(columns.get(side), f"box's {side}") for side in "xywh"])
    if findings.options.picture and len(video):
        box *= np.tile(np.array([findings.scales(at) for at in range(len(findings.videos))])[video], 2)
    keyed = grid.filled(columns.get("track")) | ("frame" in columns and "start_frame" not in columns)
    spans = Spans(video, label, frames, box, watched)
    findings.add_spans(spans.where(~keyed), grid.where(~keyed).place)
    if keyed.any():
        _add_tracks(grid.where(keyed), columns, spans.where(keyed), findings)


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and text.lstrip("'").startswith(FORMULA) else text


def _spans(grid: Grid, columns: dict[str, int], video: Ints, findings: Findings) -> tuple[Floats, Floats]:
    """(n, 2) each, in frames: the actions, and what was watched."""

    def pair(pattern: str, unit: str) -> Floats:
        names = [pattern.format(end) for end in _ENDS]
        values = np.column_stack(
            [grid.numbers(columns.get(name), name, unit == "frames", unit != "frames") for name in names]
        )
        return findings.to_frames(video, values, grid.place) if unit == "seconds" and len(video) else values

    patterns = [
        p
        for p in ("{}_frame", "{}_seconds", "{}")
        if p.format("start") in columns and p.format("end") in columns
    ]
    if not patterns and "frame" in columns:
        frame = grid.numbers(columns["frame"], "frame", whole=True)
        return np.column_stack([frame, frame + 1]), pair("watched_{}", "frames")
    if not patterns:
        missing = "end_frame" if any(name.startswith("start") for name in columns) else "start_frame"
        raise InvalidArgument(
            f"there is no column {missing}. "
            "A span is start_frame and end_frame, or start_seconds and end_seconds."
        )
    unit = patterns[0].removeprefix("{}").lstrip("_").replace("frame", "frames") or findings.options.unit
    if not unit:
        texts = [text for end in _ENDS for text in grid.names(columns[end])[0] if text]
        if texts and not any(":" in text for text in texts) and not (np.nan_to_num(pair("{}", "")) % 1).any():
            raise InvalidArgument(
                "start and end could be frames or seconds. Give --unit, or call the columns "
                "start_frame and end_frame, or start_seconds and end_seconds."
            )
        unit = "seconds"
    if "watched_start_seconds" in columns or "watched_end_seconds" in columns:
        return pair(patterns[0], unit), pair("watched_{}_seconds", "seconds")
    return pair(patterns[0], unit), pair("watched_{}", unit)


def _add_tracks(grid: Grid, columns: dict[str, int], rows: Spans, findings: Findings) -> None:
    """Each row is a key frame, and what was watched is the track's range."""
    check_boxes(rows.box, grid.place)
    grid.refuse(
        ~(np.diff(rows.frames)[:, 0] == 1),
        lambda _: "a row of a track is one frame: its end is its start + 1.",
    )
    sizes = np.array([(v.row.frames, v.row.width, v.row.height) for v in findings.videos])[rows.video]
    frames, box = rows.frames[:, 0].astype(np.int64), rows.box
    within = np.where(np.isnan(rows.watched), sizes[:, :1] * [0, 1], rows.watched).astype(np.int64)
    outside = (frames < np.maximum(within[:, 0], 0)) | (frames >= np.minimum(within[:, 1], sizes[:, 0]))
    grid.refuse(outside, lambda at: f"frame {frames[at]} is outside the video, or the frames watched.")
    outside = ((box[:, :2] >= sizes[:, 1:]) | (box[:, :2] + box[:, 2:] <= 0)).sum(axis=1) > 0
    grid.refuse(outside, lambda at: f"the box {Box(*box[at])} is outside the picture.")
    keys = np.column_stack([rows.video, rows.label, grid.names(columns.get("track"))[1], within]).tolist()
    tracks: dict[tuple[int, ...], dict[int, Point]] = {}
    for row, (key, frame, sides) in enumerate(
        zip(map(tuple, keys), frames.tolist(), box.tolist(), strict=True)
    ):
        point = Point(frame, None if math.isnan(sides[0]) else Box(*sides))
        if tracks.setdefault(key, {}).setdefault(frame, point) != point:
            raise InvalidArgument(f"{grid.place(row)}: this track already has another box on frame {frame}.")
    for (video, label, _, start, end), points in tracks.items():
        path = Path(findings.labels[label], sorted(points.values()), (start, end), "track", complete=True)
        findings.add_paths(video, [path], grid.place(0))
