"""Joins people's actions and the detector's finds in one video: each event once, and whole."""

import bisect
import itertools
import statistics
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from nextclip.values.detections import Detection
from nextclip.values.labels import Box
from nextclip.values.viewings import Viewing

_LIKELY = 0.5  # a weaker find never changes the ends of another event
_SAME_PLACE = 0.25  # of the smaller box
_TOUCHING = 0.1  # of the shortest side
_FEWEST_TO_TELL = 5  # actions, before it means anything that none of them coincide
_PAUSE = 0.5  # of the usual action: finds of one actor that are closer than this are one event
_LONGEST_PAUSE = 1.0  # seconds


@dataclass(frozen=True)
class Spacing:
    """What makes two finds one event."""

    pause: float = 0.0
    """Frames. If 0, actions may follow each other at once, and only those that mostly coincide are one."""
    solitary: bool = False
    """People have never marked two at once, so boxes that merely touch are parts of one actor."""


@dataclass
class Bout:
    """An event, in frames."""

    start: int
    end: int
    box: Box | None
    score: float = 1.0
    by_person: bool = False
    open_start: bool = False
    open_end: bool = False
    """It reaches the edge of what was watched."""
    completed: bool = False
    conflict: bool = False


def marked(
    stretches: Sequence[Viewing], edges: Collection[int], cuts: Collection[int], frames: int
) -> list[Bout]:
    """People's actions. `edges` are where someone began or stopped watching, and `cuts` are between clips.

    An answer that covers just its action's frames was fitted to the action, unless a clip ends there.
    """
    bouts: list[Bout] = []
    for stretch in stretches:
        first = len(bouts)
        for action in stretch.actions:
            bout = Bout(
                action.start_frame, action.end_frame, action.box, by_person=True, conflict=action.conflict
            )
            fitted = (bout.start, bout.end) == (stretch.start, stretch.end)
            bout.open_start, bout.open_end = (
                end == edge and 0 < edge < frames and edge in edges and (edge in cuts or not fitted)
                for end, edge in ((bout.start, stretch.start), (bout.end, stretch.end))
            )
            if not (
                bout.conflict
                and any(other.conflict and _same(bout, other, Spacing()) for other in bouts[first:])
            ):
                bouts.append(bout)
    return bouts


def shortest_pause(people: Mapping[str, Sequence[Bout]], frame_seconds: Mapping[str, float]) -> float:
    """The seconds that must lie between two events of one actor. People's own actions set the scale."""
    lengths, pauses = [], [_LONGEST_PAUSE]
    for video_id, bouts in people.items():
        lengths += [(bout.end - bout.start) * frame_seconds[video_id] for bout in bouts]
        for before, after in itertools.pairwise(bouts):
            if _same_place(before.box, after.box) and not (before.open_end or before.conflict):
                pauses.append((after.start - before.end) * frame_seconds[video_id] / 2)
    return max(min(*pauses, _PAUSE * statistics.median(lengths or [0])), 0)


def are_solitary(people: Mapping[str, Sequence[Bout]]) -> bool:
    pairs = (pair for bouts in people.values() for pair in itertools.pairwise(bouts))
    return sum(map(len, people.values())) >= _FEWEST_TO_TELL and all(a.end <= b.start for a, b in pairs)


def distinct(finds: Iterable[Detection], spacing: Spacing) -> list[Bout]:
    """In order of time. A find that repeats a better one, or goes on from it, becomes part of it."""
    kept: list[Bout] = []
    longest = 0
    for find in sorted(finds, key=lambda found: -found.score):
        bout = Bout(find.start_frame, find.end_frame, find.box, find.score)
        same = _near(kept, bout, spacing, longest)
        if same and (bout.score < _LIKELY or not spacing.pause):
            continue
        for other in same:
            kept.remove(other)
            best = max(other, bout, key=lambda each: each.score)
            bout = Bout(min(bout.start, other.start), max(bout.end, other.end), best.box, best.score)
        bisect.insort(kept, bout, key=_start)
        longest = max(longest, bout.end - bout.start)
    return kept


def without_repeats(finds: Iterable[Detection]) -> list[Detection]:
    """Best first, and unchanged. With no people's actions to go by, only finds that coincide are the same."""
    ordered = sorted(finds, key=lambda found: -found.score)
    kept = {(bout.start, bout.end, bout.box, bout.score) for bout in distinct(ordered, Spacing())}
    return [find for find in ordered if (find.start_frame, find.end_frame, find.box, find.score) in kept]


def joined(
    people: list[Bout], stretches: Sequence[Viewing], finds: Iterable[Bout], spacing: Spacing
) -> list[Bout]:
    """The finds that are events of their own. Others complete `people`'s actions, in place, or go."""
    own = []
    longest = max((bout.end - bout.start for bout in people), default=0)
    for find in finds:
        pieces = _unwatched(find, stretches)
        if same := _near(people, find, spacing, longest):
            for start, end in pieces if find.score >= _LIKELY else ():
                _complete(people, same, start, end)
            longest = max(longest, *(bout.end - bout.start for bout in same))
        elif 2 * sum(end - start for start, end in pieces) >= find.end - find.start:
            own.append(Bout(*max(pieces, key=lambda piece: piece[1] - piece[0]), find.box, find.score))
    return own


def _complete(people: list[Bout], same: list[Bout], start: int, end: int) -> None:
    """The detector sees the action go on through these unwatched frames."""
    before = next((bout for bout in same if bout.open_end and bout.end == start), None)
    after = next((bout for bout in same if bout.open_start and bout.start == end), None)
    if before and after:
        before.end, before.open_end, before.completed = after.end, after.open_end, True
        people.remove(after)
        same.remove(after)
    elif before:
        before.end, before.open_end, before.completed = end, False, True
    elif after:
        after.start, after.open_start, after.completed = start, False, True
        people.sort(key=_start)


def _unwatched(bout: Bout, stretches: Sequence[Viewing]) -> list[tuple[int, int]]:
    first = bisect.bisect_right(stretches, bout.start, key=lambda stretch: stretch.end)
    last = bisect.bisect_left(stretches, bout.end, key=lambda stretch: stretch.start)
    starts = [bout.start, *(stretch.end for stretch in stretches[first:last])]
    ends = [*(stretch.start for stretch in stretches[first:last]), bout.end]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]


def _start(bout: Bout) -> int:
    return bout.start


def _near(bouts: Sequence[Bout], bout: Bout, spacing: Spacing, longest: int) -> list[Bout]:
    first = bisect.bisect_left(bouts, bout.start - longest - spacing.pause, key=_start)
    last = bisect.bisect_right(bouts, bout.end + spacing.pause, key=_start)
    return [other for other in bouts[first:last] if _same(bout, other, spacing)]


def _same(first: Bout, second: Bout, spacing: Spacing) -> bool:
    shared = min(first.end, second.end) - max(first.start, second.start)
    shorter = min(first.end - first.start, second.end - second.start)
    in_time = shared > -spacing.pause if spacing.pause else 2 * shared > shorter
    return in_time and _same_place(first.box, second.box, spacing.solitary)


def _same_place(a: Box | None, b: Box | None, touching_suffices: bool = False) -> bool:
    if a is None or b is None:
        return True
    across, down = min(a.x + a.w, b.x + b.w) - max(a.x, b.x), min(a.y + a.h, b.y + b.h) - max(a.y, b.y)
    if touching_suffices:
        return min(across, down) > -_TOUCHING * min(a.w, a.h, b.w, b.h)
    return max(across, 0) * max(down, 0) >= _SAME_PLACE * min(a.w * a.h, b.w * b.h)
