"""Gathers the rows that were read into one viewing for each video, label and range of watched frames."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from al_core.arrays import Ints
from nextclip.formats.findings import Findings
from nextclip.formats.spans import Spans
from nextclip.store.tables.imports import Encoded, encode
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import label_key
from nextclip.values.limits import MOST_ACTIONS, check_count


def spellings(findings: Findings, known: Collection[str]) -> list[str]:
    """Each label as the project spells it or, failing that, as the file mostly does."""
    uses = Counter(dict.fromkeys(findings.labels, 0))
    for spans, _ in findings.batches:
        for code, count in enumerate(np.bincount(spans.label).tolist()):
            uses[findings.labels[code]] += count
    best = {label_key(name): name for name in [*(name for name, _ in reversed(uses.most_common())), *known]}
    names = [name if name in known else best[label_key(name)] for name in findings.labels]
    for given, name in zip(findings.labels, names, strict=True):
        if given != name:
            findings.notes[f"{given!r} was read as the label {name!r}."] = 1
    return names


def gather(findings: Findings, names: list[str]) -> list[Encoded]:
    """Ranges that overlap become one viewing, so that no row of a file replaces another."""
    if not findings.batches:
        return []
    rows = Spans(
        *(np.concatenate(parts) for parts in zip(*(spans for spans, _ in findings.batches), strict=True))
    )
    first = {name: code for code, name in reversed(list(enumerate(names)))}
    label = np.array([first[name] for name in names])[rows.label]
    # One number orders the rows by video, label and frame: each pair has a stretch of the line to itself.
    pair = np.unique(rows.video * len(names) + label, return_inverse=True)[1].astype(np.int64) << 32
    watched = rows.watched.astype(np.int64) + pair[:, None]
    order = np.argsort(watched[:, 0], kind="stable")
    reach = np.maximum.accumulate(watched[order, 1])
    opens = np.append(True, watched[order[1:], 0] >= reach[:-1])
    group = np.empty(len(order), np.int64)
    group[order] = np.cumsum(opens) - 1
    heads = order[opens]
    starts, ends = watched[heads, 0], reach[np.append(opens[1:], True)]

    acting = np.flatnonzero(~np.isnan(rows.frames[:, 0]))
    frames = rows.frames[acting].astype(np.int64)
    ranked = np.lexsort((frames[:, 1], (group[acting] << 32) + frames[:, 0]))
    acting, frames = acting[ranked], frames[ranked]
    on_line = frames + pair[acting, None]
    _refuse_contradictions(findings, np.flatnonzero(np.isnan(rows.frames[:, 0])), watched, on_line)
    counts = np.bincount(group[acting], minlength=len(heads))
    if counts.max() > MOST_ACTIONS:
        video = findings.videos[rows.video[heads[counts.argmax()]]]
        check_count(int(counts.max()), MOST_ACTIONS, f"actions of one label in {video.name}")
    plain = np.append(starts[1:] != ends[:-1], True)
    plain[group[acting][(on_line[:, 0] < starts[group[acting]]) | (on_line[:, 1] > ends[group[acting]])]] = (
        False
    )
    return list(
        map(
            Encoded,
            [findings.videos[video].row.id for video in rows.video[heads].tolist()],
            [names[code] for code in label[heads].tolist()],
            (starts - pair[heads]).tolist(),
            (ends - pair[heads]).tolist(),
            encode(frames, rows.box[acting], np.append(0, np.cumsum(counts))),
            counts.tolist(),
            plain.tolist(),
        )
    )


def _refuse_contradictions(findings: Findings, negatives: Ints, watched: Ints, actions: Ints) -> None:
    if not len(negatives) or not len(actions):
        return
    started = np.searchsorted(np.sort(actions[:, 0]), watched[negatives, 1])
    ended = np.searchsorted(np.sort(actions[:, 1]), watched[negatives, 0], "right")
    for row in negatives[started > ended][:1].tolist():
        for spans, place in findings.batches:
            if row < len(spans.video):
                raise InvalidArgument(
                    f"{place(row)}: it says that {findings.videos[spans.video[row]].name} does not show "
                    f"{findings.labels[spans.label[row]]!r}, but another row has a span there."
                )
            row -= len(spans.video)
