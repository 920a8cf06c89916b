"""Every format: how to tell it, what it can hold, and the functions that read and write it."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nextclip.formats import (
    activitynet,
    ava,
    cvat_reading,
    cvat_writing,
    label_studio,
    mot,
    table_reading,
    table_writing,
    vatic,
)
from nextclip.formats.cells import first_row
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.formats.library import without_ending
from nextclip.formats.sheets import Sheet
from nextclip.values.errors import InvalidArgument

READERS: dict[str, Callable[[Document, Findings], None]] = {
    "csv": table_reading.read_csv,
    "parquet": table_reading.read_parquet,
    "activitynet": activitynet.read,
    "label-studio": label_studio.read,
    "cvat": cvat_reading.read,
    "mot": mot.read,
    "vatic": vatic.read,
    "ava": ava.read,
}


@dataclass(frozen=True)
class Writer:
    write: Callable[[Sequence[Sheet]], bytes]
    ending: str
    media_type: str
    holds: tuple[str, ...] = ("labels", "tracks", "detections")
    says_watched: bool = False
    """Its other readers can tell which frames were watched."""
    one_video: bool = False
    files: Callable[[Sheet], dict[str, bytes]] | None = None
    """A video's files in an archive, if each has its own."""
    batches: bool = False
    """It can carry clips to label next."""


def _vatic_files(sheet: Sheet) -> dict[str, bytes]:
    return {f"{without_ending(sheet.video.name)}.txt": vatic.write([sheet])}


WRITERS = {
    "csv": Writer(table_writing.write_csv, "csv", "text/csv", says_watched=True),
    "parquet": Writer(
        table_writing.write_parquet, "parquet", "application/vnd.apache.parquet", says_watched=True
    ),
    "activitynet": Writer(activitynet.write, "json", "application/json", ("labels", "detections")),
    "label-studio": Writer(label_studio.write, "json", "application/json", batches=True),
    "cvat": Writer(cvat_writing.write, "xml", "application/xml", files=cvat_writing.files, batches=True),
    "mot": Writer(mot.write, "txt", "text/plain", ("tracks", "detections"), one_video=True, files=mot.files),
    "vatic": Writer(vatic.write, "txt", "text/plain", ("tracks",), one_video=True, files=_vatic_files),
}


def format_of(document: Document) -> str | None:
    """By its content, as names are no guide: three formats end in .txt or .csv, and two in .json."""
    if document.content.startswith(b"PAR1"):
        return "parquet"
    if document.path.suffix.lower() == ".xml" or document.content.lstrip().startswith(b"<"):
        return "cvat"
    start = document.text[:1000].lstrip()[:1]
    if document.path.suffix.lower() == ".json" or start in ("{", "["):
        with (
            contextlib.suppress(InvalidArgument)
            if document.path.suffix.lower() != ".json"
            else contextlib.nullcontext()
        ):
            top = document.json
            tasks = not isinstance(top, dict) or not top.keys().isdisjoint(
                ("data", "annotation", "annotations")
            )
            return "label-studio" if tasks else "activitynet"
    if start == "<":
        return "cvat"
    if (header := table_reading.find_header(document.text)) and not header[2][0].lower().startswith("frame"):
        return "csv"
    shapes = {"vatic": vatic.fits, "ava": ava.fits, "mot": mot.fits}
    row = first_row(
        document.text, lambda cells: len(cells) > 2 and any(fits(cells) for fits in shapes.values())
    )
    if header and not (row and "id" in map(str.lower, header[2])):
        return "csv"
    return next(name for name, fits in shapes.items() if fits(row[2])) if row else None
