"""Stores what a file says. Its author saw none of the project's answers, so it replaces only its own."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from nextclip.formats.findings import Findings
from nextclip.operations.labels.changes import Change
from nextclip.store.tables import imports, label_names, links
from nextclip.store.tables.histories import Subject
from nextclip.store.tables.imports import Encoded, Standing
from nextclip.values.authors import Author
from nextclip.values.errors import InvalidArgument, Unavailable
from nextclip.values.exchange import MOST_IMPORTED_ROWS, ImportOptions
from nextclip.values.limits import check_count

_CHANGED_SINCE = "{} imported before and changed since; the change stands. --again overrules it.|annotation"
_REPLACED = "{} in the project replaced. The history keeps what it said.|annotation"
_CONFLICTS = (
    "{} with other answers, whose actions are kept. `nextclip conflicts` settles them; importing with "
    "--replace lets the file overrule them.|conflict"
)


class Stored(NamedTuple):
    annotations: int
    replaced: int
    conflicts: int


def store_viewings(
    db: Connection,
    viewings: list[Encoded],
    standing: Standing,
    options: ImportOptions,
    author: Author,
    notes: Counter[str],
) -> Stored:
    """Stores those that are new. A repeat is known by its fingerprint, unless its history has been erased."""
    prints = [imports.fingerprint("{}\n{}\n{}:{}\n{}".format(*viewing)) for viewing in viewings]
    before, overruling = imports.known(db, prints), options.again or options.replace
    differing = [
        (viewing, mark in before and standing.has_history(viewing))
        for viewing, mark in zip(viewings, prints, strict=True)
        if not standing.agrees(viewing, undisputed=overruling)
    ]
    new = [(viewing, repeat) for viewing, repeat in differing if overruling or not repeat]
    imports.remember(db, set(prints) - before)

    author = replace(author, source=author.source.encode(errors="replace").decode())  # not all names are text
    change, labels = Change(db), sorted({viewing.label for viewing, _ in new})
    for label in labels:
        if label_names.create(db, label).name != label:
            raise Unavailable(f"The label {label!r} has just been created in another spelling. Import again.")
    # A plain viewing with no history behind it is its own watched stretch, and needs no resolving.
    tangled = {viewing[:2] for viewing, _ in new if not viewing.plain or standing.has_history(viewing)}
    imports.add(db, [viewing for viewing, _ in new if viewing[:2] not in tangled], author, change.version)
    change.load(map(Subject._make, tangled))
    for viewing, repeat in new:
        if viewing[:2] in tangled:
            stating = replace(author, named_frames=options.replace or repeat)
            change.answer(viewing.video_id, viewing.label, viewing.viewing(), stating)
    outcome = change.finish(rank=False, also=labels)  # a file may bring hundreds of labels
    links.free_answered_batches(db, labels)

    notes[_CHANGED_SINCE] += len(differing) - len(new)
    notes[_REPLACED] += len(outcome.replaced)
    notes[_CONFLICTS] += len(outcome.conflicts)
    return Stored(len(new), len(outcome.replaced), len(outcome.conflicts))


def implied_negatives(
    findings: Findings, labels: list[str], stated: list[Encoded], standing: Standing
) -> list[Encoded]:
    """Silence never overrules anything that the file or the project says."""
    if findings.options.negatives in ("", "stated"):
        return []
    if not labels and not findings.tracks:
        raise InvalidArgument("The file names no label for its videos to be negatives of. Give --label.")
    ranges = {
        (
            findings.videos[video].row.id,
            *((0, findings.videos[video].row.frames) if start != start else (int(start), int(end))),
        )
        for video, start, end in findings.mentioned
    }
    if findings.options.negatives == "all":
        named = {video.row.id for video in findings.videos}
        ranges |= {
            (row.id, 0, row.frames)
            for v in findings.library.videos.values()
            if (row := v.row).id not in named
        }
    check_count(len(ranges) * len(labels), MOST_IMPORTED_ROWS, "negatives")
    spoken: dict[tuple[str, str], list[Encoded]] = {}
    for viewing in stated:
        spoken.setdefault(viewing[:2], []).append(viewing)
    implied = []
    for video_id, start, end in sorted(ranges):
        for label in labels:
            others = spoken.setdefault((video_id, label), [])
            negative = Encoded(video_id, label, start, end, "[]", 0, plain=not others)
            clear = not any(other.watched_start < end and start < other.watched_end for other in others)
            if clear and (not standing.overlaps(negative) or standing.agrees(negative)):
                others.append(negative)
                implied.append(negative)
    return implied
