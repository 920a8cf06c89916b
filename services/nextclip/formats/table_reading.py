"""Reads a table with a row for each action, negative, key frame and detection."""

import math

import numpy as np

from al_core.arrays import Bools, Floats, Ints
from nextclip.formats.cells import Grid
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.headings import Columns, check_columns, report_unused
from nextclip.formats.paths import Path, Point
from nextclip.formats.spans import Spans, check_boxes
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Box


def labelled_rows(grid: Grid, columns: Columns, document: Document, findings: Findings) -> tuple[Grid, Ints]:
    """Those that a person made for a video of the project, and their videos."""
    check_columns(grid.headings, columns, findings.options)
    scored = ~np.isnan(grid.numbers(columns.at.get("score"), "score"))
    if findings.skips_detections(int(scored.sum())):
        grid = grid.where(~scored)
    if "video" in columns.at:
        grid.refuse(
            ~grid.filled(columns.at["video"]), lambda _: "there is no video. Fill it in on every row."
        )
    texts, codes = grid.names(columns.at.get("video"))
    found = [findings.video(text) if text else findings.video_of(document) for text in texts]
    video = np.array(found, np.int64)[codes]
    return grid.where(video >= 0), video[video >= 0]


def read_rows(grid: Grid, document: Document, findings: Findings) -> None:
    columns = Columns.of(grid.headings, findings.options)
    at = columns.at
    if not ({"start", "end"} <= at.keys() or {"start", "duration"} <= at.keys() or "frame" in at):
        missing = "end" if "start" in at else "start"
        raise InvalidArgument(
            f"there is no column {missing}_frame. A span is start_frame and end_frame, or start_seconds and "
            f'end_seconds. Name yours, as in --column {missing}_seconds="HEADING".'
        )
    report_unused(grid, columns, [at[role] for role in at if role != "duration" or "end" not in at], findings)
    texts, codes = grid.names(at.get("label"))
    firsts = np.unique(codes, return_index=True)[1]
    named = {text: findings.label(text, grid.place(row)) for text, row in zip(texts, firsts, strict=True)}
    if "start" in at:  # also those of videos that the project lacks
        of_actions = np.unique(codes[~grid.filled(at.get("track")) & ~grid.filled(at.get("score"))])
        findings.asked.update({named[texts[code]] for code in of_actions} - {-1})
    grid, video = labelled_rows(grid, columns, document, findings)
    findings.mentioned.update((each, np.nan, np.nan) for each in np.unique(video).tolist())
    kept, codes = grid.names(at.get("label"))
    label = np.array([named[text] for text in kept], np.int64)[codes]
    findings.notes["{} of other labels left out.|row"] += int((label < 0).sum())
    grid, video, label = grid.where(label >= 0), video[label >= 0], label[label >= 0]
    if not len(video):
        return
    frames, watched = _spans(grid, columns, video, findings)
    box = np.column_stack([grid.numbers(at.get(side), f"box's {side}") for side in "xywh"])
    if findings.options.picture:
        box *= np.tile(np.array([findings.scales(each) for each in range(len(findings.videos))])[video], 2)
    keyed = grid.filled(at.get("track")) | ("start" not in at)
    spans = Spans(video, label, frames, box, watched)
    findings.add_spans(spans.where(~keyed), grid.where(~keyed).place)
    if keyed.any():
        _add_tracks(grid.where(keyed), at.get("track"), spans.where(keyed), findings)


def _spans(grid: Grid, columns: Columns, video: Ints, findings: Findings) -> tuple[Floats, Floats]:
    """(n, 2) each, in frames: the actions, and what was watched."""
    lengths = np.array([(each.row.frames, each.row.seconds) for each in findings.videos])[video]

    def times(role: str, unit: str, after: Floats | float = -math.inf) -> Floats:
        scale, longest = 1000 if unit == "ms" else 1, lengths[:, 0] if unit == "frames" else lengths[:, 1] + 1
        name = f"{role}_{unit.replace('frames', 'frame')}".strip("_")

        def fits(values: Floats) -> Bools:
            return ~((values / scale < after) | (values / scale - findings.options.offset > longest))

        return (
            grid.numbers(columns.at.get(role), name, unit == "frames", unit in ("", "seconds"), fits) / scale
        )

    def span(start: str, end: str, otherwise: str) -> Floats:
        units = [columns.units.get(start) or columns.units.get(end), columns.units.get(end)]
        first, last = units[0] or otherwise, units[1] or units[0] or otherwise
        if (first == "frames") != (last == "frames"):
            raise InvalidArgument(f"the {start} is in {first}, but the {end} in {last}. Use one unit.")
        starts = times(start, first)
        pairs = np.column_stack(
            [starts, starts + times(end, last) if end == "duration" else times(end, last, starts)]
        )
        return pairs if first == "frames" else findings.to_frames(video, pairs, grid.place)

    if "start" not in columns.at:
        frame = times("frame", "frames")
        return np.column_stack([frame, frame + 1]), span("watched_start", "watched_end", "frames")
    end = "end" if "end" in columns.at else "duration"
    unit = columns.units["start"] or columns.units.get(end) or findings.options.unit
    if not unit:
        texts = [text for role in ("start", end) for text in grid.names(columns.at.get(role))[0]]
        values = np.append(times("start", ""), times(end, ""))
        if (
            np.isfinite(values).any()
            and not any(":" in text for text in texts)
            and not (values % 1 > 0).any()
        ):
            raise InvalidArgument(
                "start and end could be frames or seconds. Give --unit, or call the columns "
                "start_frame and end_frame, or start_seconds and end_seconds."
            )
    return span("start", end, unit or "seconds"), span("watched_start", "watched_end", unit or "seconds")


def _add_tracks(grid: Grid, track_column: int | None, rows: Spans, findings: Findings) -> None:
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
    keys = np.column_stack([rows.video, rows.label, grid.names(track_column)[1], within]).tolist()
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
