"""What a table's columns are, by their headings or by what the user says of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from nextclip.formats.cells import Grid, Row, first_rows, read_grid
from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.values.errors import InvalidArgument, did_you_mean
from nextclip.values.exchange import ImportOptions

# A heading counts without its case, spaces and punctuation. An earlier spelling wins over a later one.
_SPELLINGS = {
    "video": "video videoname videofile videofilename videopath filename file mediafile mediafilename "
    "mediafilepath filepath path videoid clipname clip recording movie",
    "label": "label labelname action actionname class classname behavior behaviour category",
    "frame": "frame framenumber frameindex frameidx frameid frameno",
    "track": "track trackid",
    "x": "x",
    "y": "y",
    "w": "w width",
    "h": "h height",
    "score": "score",
}
_RANKS = {word: (role, at) for role, words in _SPELLINGS.items() for at, word in enumerate(words.split())}
_SIDES = {"start": "start|begin|from|onset", "end": "end|stop|to|offset", "duration": "duration"}
_UNITS = {
    "frames": "frames?",
    "seconds": "s|secs?|seconds?|(?:hh)?mmss(?:ms)?|ssmsec",
    "ms": "ms|msec|milliseconds",
}
_SIDE, _UNIT = ("|".join(f"(?P<{name}>{words})" for name, words in each.items()) for each in (_SIDES, _UNITS))
_TIME = re.compile(
    rf"(?P<watched>watched)?(?P<before>frame|time|t)?(?:{_SIDE})(?P<time>time(?:stamp)?)?(?:in)?(?:{_UNIT})?"
)
_MAY_CHANGE_MEANING = re.compile(
    r"(is)?(confidence|conf|prob(ability)?|present|absent|negative|valid|ignored?|excluded?|deleted|rejected"
    r"|accepted|keep|units?|(time)?offset(s|seconds)?)"
)
_ROLES = "video, label, start_frame, end_frame, start_seconds, end_seconds, frame, x, y, w, h or ignore"


@lru_cache(maxsize=4096)
def key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


@lru_cache(maxsize=4096)
def _meaning(word: str) -> tuple[str, int, str] | None:
    """The role, its rank among that role's spellings, and the unit of a time."""
    if word in _RANKS:
        return *_RANKS[word], ""
    if not (time := _TIME.fullmatch(word)):
        return None
    implied = "frames" if time["before"] == "frame" else "seconds" if time["before"] or time["time"] else ""
    unit = next((unit for unit in _UNITS if time[unit]), implied)
    role = "watched_" * bool(time["watched"]) + next(side for side in _SIDES if time[side])
    return role, 2 * [*_UNITS, ""].index(unit) + (unit == implied), unit


def mapped(options: ImportOptions) -> list[tuple[str, str]]:
    """Each role that the user named, and the heading."""
    pairs = [
        (role.strip(), heading.strip()) for role, _, heading in (t.partition("=") for t in options.columns)
    ]
    for role, _ in pairs:
        if role != "ignore" and not _meaning(key(role)):
            raise InvalidArgument(f"--column takes ROLE=HEADING, and {role!r} is no role. Use {_ROLES}.")
    return pairs


@dataclass(frozen=True)
class Columns:
    at: dict[str, int]
    units: dict[str, str]
    """By role."""
    ignored: set[int]
    twice: list[str]

    @staticmethod
    def of(headings: Sequence[str], options: ImportOptions) -> "Columns":
        keys, said = [key(heading[:100]) for heading in headings], {key(h): r for r, h in mapped(options)}
        best: dict[str, tuple[int, int, str]] = {}
        ranked: dict[tuple[str, int], list[str]] = defaultdict(list)
        for column, word in enumerate(keys):
            lone_offset = "offset" in word and word not in said and not any("onset" in k for k in keys)
            if (meaning := _meaning(key(said.get(word, word)))) and not lone_offset:
                role, rank = meaning[0], -1 if word in said else meaning[1]
                ranked[role, rank].append(headings[column])
                best[role] = min(best.get(role, (99, 0, "")), (rank, column, meaning[2]))
        if "x" not in best and "y" not in best:  # then a width and a height are the picture's
            best = {role: found for role, found in best.items() if role not in ("w", "h")}
        twice = [heading for role, found in best.items() for heading in ranked[role, found[0]][1:]]
        ignored = {column for column, word in enumerate(keys) if said.get(word) == "ignore"}
        return Columns({r: b[1] for r, b in best.items()}, {r: b[2] for r, b in best.items()}, ignored, twice)


def find_header(document: Document, options: ImportOptions) -> Row | None:
    """A title may hold two words that are headings, but not three."""
    if document.syntax != "text":
        return None
    weak = None
    for row in first_rows(document.text):
        if (count := len(Columns.of(row[2], options).at)) >= 3:
            return row
        weak = weak or (row if count == 2 else None)
    return weak


def read_table(document: Document, header: Row, findings: Findings) -> Grid:
    skipped, separator, headings = header
    grid = read_grid(document.text, skipped + 1, separator, headings)
    titles = sum(
        bool(line.strip(f" \t{separator}")) for line in document.text[:200_000].splitlines()[:skipped]
    )
    findings.notes["{} passed over, as a title or a comment.|line"] += titles + grid.remarks
    return grid


def check_columns(headings: Sequence[str], columns: Columns, options: ImportOptions) -> None:
    if columns.twice:
        raise InvalidArgument(f"{columns.twice[0]!r} and another column mean the same. Remove one.")
    for _, heading in mapped(options):
        if key(heading) not in map(key, headings):
            raise InvalidArgument(f"there is no column {heading!r}.{did_you_mean(heading, headings)}")


def report_unused(grid: Grid, columns: Columns, used: Iterable[int], findings: Findings) -> None:
    """Names the columns that were not read, and refuses one that may change what the others mean."""
    passed = columns.ignored.union(used)
    unused = [at for at in range(len(grid.headings)) if at not in passed and grid.filled(at).any()]
    for column in unused:
        heading = grid.headings[column]
        if role := _likely_role(grid, column, columns, findings):
            use = (
                f'Give --column {role}="{heading}" if so, or else'
                if role != "ignore"
                else "Remove it, or give"
            )
            what = f"name the {role}" if role != "ignore" else "change what a row means"
            raise InvalidArgument(f'the column {heading!r} may {what}. {use} --column ignore="{heading}".')
    note_unread(grid, unused, findings)


def note_unread(grid: Grid, columns: Iterable[int], findings: Findings) -> None:
    if names := [grid.headings[at] or f"column {at + 1}" for at in columns if grid.filled(at).any()]:
        more = f" and {len(names) - 12:,} more" if len(names) > 12 else ""
        findings.note(f"Columns that were not read: {', '.join(map(repr, names[:12]))}{more}.")


def _likely_role(grid: Grid, column: int, columns: Columns, findings: Findings) -> str | None:
    word = key(grid.headings[column])
    if _MAY_CHANGE_MEANING.fullmatch(word):
        return "ignore"
    if {"video", "label"} <= columns.at.keys() or re.match(r"notes?$|comment|remark|annotator|date", word):
        return None
    texts = [text for text in grid.names(column)[0][:50] if text]
    if (
        "video" not in columns.at
        and len(texts) > bool(findings.options.video)
        and findings.names_videos(texts)
    ):
        return "video"
    worded = [text for text in texts if re.search(r"[^\W\d_]{2}", text) and not findings.names_videos([text])]
    return "label" if "label" not in columns.at and set(worded) - {findings.options.label} else None
