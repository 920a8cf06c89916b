"""ActivityNet's JSON: spans in seconds under `database`, and predictions under `results`."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, NotRequired

import numpy as np
from pydantic import ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from nextclip.formats.documents import Document, shaped
from nextclip.formats.findings import NO_BOX, Findings
from nextclip.formats.sheets import Entry, Sheet, labels_of, stems
from nextclip.formats.spans import Spans
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import ImportOptions

Finite = Annotated[float, Field(allow_inf_nan=False)]


@with_config(ConfigDict(coerce_numbers_to_str=True))
class _Segment(TypedDict):
    segment: tuple[Finite, Finite]
    label: str
    box: NotRequired[tuple[Finite, Finite, Finite, Finite] | None]


class _Entry(TypedDict):
    annotations: list[_Segment]
    watched: NotRequired[list[_Segment] | None]
    """This and `box` are nextclip's own, and other readers pass them by."""


_ENTRIES, _RESULTS = TypeAdapter(dict[str, _Entry]), TypeAdapter(dict[str, list[_Segment]])


def recognises(document: Document, _options: ImportOptions) -> bool:
    return document.syntax == "json"


def read(document: Document, findings: Findings) -> None:
    top = document.json
    if not isinstance(top, dict):
        raise InvalidArgument('ActivityNet\'s JSON is an object with a "database", not a list.')
    labelled = top.get("database", {} if "results" in top else top)
    entries = shaped(_ENTRIES, labelled, "database")
    results = shaped(_RESULTS, top.get("results", {}), "results")
    if not findings.skips_detections(sum(map(len, results.values()))):
        entries = {name: _Entry(annotations=segments) for name, segments in results.items()} | entries

    rows: list[tuple[float, ...]] = []
    places: list[str] = []
    for name, entry in entries.items():
        codes = [findings.label(segment["label"], name) for segment in entry["annotations"]]
        findings.asked.update(code for code in codes if code >= 0)
        if (video := findings.video(name)) < 0:
            continue
        findings.mentioned.add((video, np.nan, np.nan))
        stated = [
            (findings.label(part["label"], name), *part["segment"]) for part in entry.get("watched") or []
        ]
        if not codes and not stated and findings.options.negatives in ("", "stated"):
            note = "{} with no annotations left unlabelled: test sets look the same. See --negatives.|video"
            findings.notes[note] += 1
        unused, count = set(stated), len(rows)
        for code, segment in zip(codes, entry["annotations"], strict=True):
            start, end = segment["segment"]
            part = next(
                (part for part in stated if part[0] == code and part[1] < end and start < part[2]), None
            )
            unused.discard(part)
            rows.append(
                (
                    video,
                    code,
                    start,
                    end,
                    *(segment.get("box") or NO_BOX),
                    *(part[1:] if part else NO_BOX[:2]),
                )
            )
        rows += [(video, code, *NO_BOX[:2], *NO_BOX, start, end) for code, start, end in sorted(unused)]
        places += [name] * (len(rows) - count)

    table = np.array(rows).reshape(-1, 10)
    wanted = np.flatnonzero(table[:, 1] >= 0)
    if len(table := table[wanted]):
        videos, labels = table[:, :2].T.astype(np.int64)

        def place(row: int) -> str:
            return places[int(wanted[row])]

        frames, watched = (findings.to_frames(videos, part, place) for part in (table[:, 2:4], table[:, 8:]))
        findings.add_spans(Spans(videos, labels, frames, table[:, 4:8], watched), place)


def write(sheets: Sequence[Sheet]) -> bytes:
    database, results = {}, {}
    for name, sheet in stems(sheets):
        video = sheet.video.row
        if sheet.viewings:
            database[name] = {
                "duration": video.seconds,
                "resolution": f"{video.width}x{video.height}",
                "subset": "training",
                "annotations": [_segment(sheet, entry) for entry in sheet.actions],
                "watched": [_segment(sheet, Entry(*part)) for part in sheet.watched],
            }
        if sheet.scored:
            results[name] = [_segment(sheet, entry) for entry in sheet.scored]
    names = labels_of(sheets)
    taxonomy = [
        {"nodeId": at, "nodeName": name, "parentId": None, "parentName": None}
        for at, name in enumerate(names)
    ]
    top: dict[str, Any] = {"version": "VERSION 1.3", "taxonomy": taxonomy, "database": database}
    if results:
        top |= {"results": results, "external_data": {}}
    return json.dumps(top, ensure_ascii=False).encode()


def _segment(sheet: Sheet, entry: Entry) -> dict[str, Any]:
    seconds = sheet.video.seconds[[entry.start_frame, entry.end_frame]].tolist()
    return {
        "segment": seconds,
        "label": entry.label,
        **({"box": entry.box} if entry.box else {}),
        **entry.marks,
    }
