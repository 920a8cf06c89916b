"""What BORIS's two tables share. Their columns vary by version; their times run on through all files."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nextclip.formats.boris import DATE, Event, note_observation
from nextclip.formats.cells import Grid, Row, first_rows
from nextclip.formats.documents import Document
from nextclip.formats.ethograms import Bout, Media, add_bouts, media, playlist
from nextclip.formats.findings import LATE_SECONDS, Findings
from nextclip.formats.headings import key, mapped, note_unread
from nextclip.formats.numbers import readings
from nextclip.formats.sheets import Sheet
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import ImportOptions

FIRST_HEADINGS = (
    *("Observation id", "Observation date", "Description", "Observation type", "Source", "Time offset (s)"),
    *("Media duration (s)", "FPS", "Subject", "Behavior", "Behavioral category", "Behavior type"),
)
NO_SUBJECT = "No focal subject"
_MEDIA = ("mediafilename", "mediafilepath", "mediafile")
_READ = re.compile(
    r"observationid|source|totallength|media.*|subject|behavior(type)?|modifier.*|status|time(offsets)?"
    r"|starts|stops"
)
_NO_MEDIA = ("", "NA", "LIVE", "Not found")


def header_with(document: Document, *needed: set[str]) -> Row | None:
    """The first row that has one heading of each set."""
    rows = first_rows(document.text) if document.syntax == "text" else []
    rows = rows if rows and "behavior" in document.text[:200_000].lower() else []
    return next((row for row in rows if all(words & set(map(key, row[2])) for words in needed)), None)


@dataclass(frozen=True)
class Table:
    grid: Grid

    def column(self, *keys: str) -> int | None:
        found = [key(heading) for heading in self.grid.headings]
        return next((found.index(word) for word in keys if word in found), None)

    def texts(self, *keys: str) -> list[str]:
        return self.grid.texts(self.column(*keys))

    def seconds(self, word: str, what: str) -> list[float]:
        values = self.grid.numbers(self.column(word), what, clock=True)
        self.grid.refuse(np.isnan(values), lambda _: f"the {what} is missing.")
        return [float(value) for value in values]

    def events(self, time: str, statuses: Sequence[str], comment: str) -> list[Event]:
        sets = [
            self.grid.texts(at)
            for at, name in enumerate(self.grid.headings)
            if key(name).startswith("modifier")
        ]
        modifiers = ["|".join(row).strip("|") for row in zip(*sets, strict=True)] or [""] * len(statuses)
        subjects = [name.replace(NO_SUBJECT, "") for name in self.texts("subject")]
        columns = self.seconds(time, "time"), subjects, self.texts("behavior"), modifiers, self.texts(comment)
        return list(map(Event, *columns, statuses, map(self.grid.place, range(len(statuses)))))


def read_observations(
    whole: Table,
    read: Callable[[Table], tuple[list[Event], list[Bout]]],
    document: Document,
    findings: Findings,
    offset: float = 0.0,
) -> None:
    whole = _with_mapped_columns(whole, findings.options)
    names, codes = whole.grid.names(whole.column("observationid"))
    for code, name in enumerate(names):
        table, place = (
            Table(whole.grid.where(codes == code)),
            f"observation {name!r}" if name else "the events",
        )
        files = table.texts(*_MEDIA)
        if table.column(*_MEDIA) is not None and set(files) <= set(_NO_MEDIA) and not findings.options.video:
            findings.notes["{} left out, being live or of still pictures.|observation"] += 1
            continue
        events, bouts = read(table)
        start = _number(table.texts("timeoffsets")[0], table.grid.place(0), offset)
        played = _stated(table, files, start, findings) or _inferred(
            table, files, events, start, document, findings
        )
        note_observation(findings, [each.video for each in played], events)
        if any(each.video >= 0 for each in played):
            add_bouts(findings, bouts, played, place)
    unread = [at for at, heading in enumerate(whole.grid.headings) if not _READ.fullmatch(key(heading))]
    note_unread(whole.grid, unread, findings)


def _with_mapped_columns(table: Table, options: ImportOptions) -> Table:
    """Another column, such as the category, may be the label."""
    headings = list(table.grid.headings)
    for role, heading in mapped(options):
        if (chosen := table.column(key(heading))) is None:
            raise InvalidArgument(f"there is no column {heading!r}.")
        if role == "label" and (usual := table.column("behavior")) is not None:
            headings[usual], headings[chosen] = "Behavior itself", "Behavior"
    return Table(replace(table.grid, headings=headings))


def title_offset(document: Document) -> float:
    """The older tabular layout states it above the header."""
    found = next(
        (cells for _, _, cells in first_rows(document.text) if key(cells[0]) == "timeoffsets"), ["", ""]
    )
    return _number(found[1] if len(found) > 1 else "", "the time offset", 0.0)


def _number(text: str, place: str, otherwise: float) -> float:
    try:
        value = readings(text, clock=True)[0]
    except ValueError as error:
        raise InvalidArgument(f"{place}: {text[:40]!r} {error}") from None
    return value if math.isfinite(value) else otherwise


def _stated(table: Table, files: list[str], start: float, findings: Findings) -> list[Media]:
    """The newer layouts list the first player's files and their lengths."""
    source = re.match(r"player #1: ?(.+?)(\|player #\d.*)?$", table.texts("source")[0])
    if not source:
        return []
    if source[2]:
        findings.note(
            "The events went to the first player's videos; only a .boris file has the others' delays."
        )
    names = [source[1]] if source[1] in files else source[1].split(";")
    texts = table.texts("mediadurations")[0].partition("|")[0].split(";")
    lengths = [_number(text, table.grid.place(0), 0) for text in texts] + [0] * len(names)
    return playlist(findings, zip(map(findings.video, names), lengths, strict=False), start)


def _inferred(
    table: Table, files: list[str], events: list[Event], start: float, document: Document, findings: Findings
) -> list[Media]:
    """The older layouts name each event's file and the length of all. Files without events go unnamed."""
    times: dict[str, list[float]] = defaultdict(list)
    for file, event in sorted(zip(files, events, strict=True), key=lambda pair: pair[1].seconds):
        times[file].append(event.seconds - start - findings.options.offset)
    named = [file for file in times if file not in _NO_MEDIA]
    videos = [findings.video(file) for file in named] or [findings.video_of(document)]
    lengths = [media(findings, video, 0).length for video in videos]
    total = _number(table.texts("totallength")[0], table.grid.place(0), math.nan)
    if not named or (len(named) == 1 and not total > lengths[0] + LATE_SECONDS):
        return [media(findings, videos[0], start)]
    played = []
    for at, (file, video) in enumerate(zip(named, videos, strict=True)):
        low, high = max(times[file]) - lengths[at] - LATE_SECONDS, min(times[file]) + LATE_SECONDS
        fitting = [begin for begin in (sum(lengths[:at]), total - sum(lengths[at:])) if low <= begin <= high]
        if video >= 0 and (not fitting or max(fitting) - min(fitting) > LATE_SECONDS):
            raise InvalidArgument(
                f"the table does not say when {findings.videos[video].name} begins among the observation's "
                "files. Import the .boris project instead."
            )
        played.append(media(findings, video, start + fitting[0]) if fitting else Media(-1, start, math.nan))
    return played


def first_cells(sheet: Sheet, subject: str, label: str, kind: str) -> Iterator[object]:
    yield from (sheet.video.name, DATE.replace("T", " "), "", "Media file(s)", f"player #1:{sheet.file}", 0)
    yield from (round(sheet.video.row.seconds, 3), sheet.rate, subject or NO_SUBJECT, label, "", kind)


def notes(sheets: Sequence[Sheet]) -> Iterator[str]:
    if any(not viewing.actions for sheet in sheets for _, viewing in sheet.viewings):
        yield "A table of events has no row for a negative. The format boris keeps them."
