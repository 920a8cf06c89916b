"""The rules that turn a history of annotations into what holds now."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from nextclip.values.labels import Action, Box

Span = tuple[int, int]


@dataclass(frozen=True)
class Viewing:
    """Every action of one label in the frames from `start` up to `end`. An action may reach beyond them."""

    start: int
    end: int
    actions: tuple[Action, ...]


def resolve(history: Sequence[Viewing]) -> list[Viewing]:
    """Unbroken stretches of watched frames with their actions, from viewings given oldest first.

    A viewing replaces the earlier ones within its frames. What an action claimed beyond its own
    viewing stands only while it is joined to a part within. Parts from different viewings that meet
    are one action, cut by a clip boundary.
    """
    replaced: list[Span] = []
    parts: list[tuple[Action, int]] = []
    for source, viewing in reversed(list(enumerate(history))):
        parts += [
            (Action(start, end, action.box, action.track), source)
            for action in viewing.actions
            for start, end in _less((action.start_frame, action.end_frame), replaced)
            if start < viewing.end and viewing.start < end
        ]
        replaced = _union([*replaced, (viewing.start, viewing.end)])
    actions = _joined(parts)
    stretches, first = [], 0
    for start, end in _union([*replaced, *((action.start_frame, action.end_frame) for action in actions)]):
        last = first
        while last < len(actions) and actions[last].start_frame < end:
            last += 1
        stretches.append(Viewing(start, end, tuple(actions[first:last])))
        first = last
    return stretches


def _union(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _less(span: Span, holes: Sequence[Span]) -> Iterator[Span]:
    start, end = span
    for hole_start, hole_end in holes:
        if hole_start < end and start < hole_end:
            if start < hole_start:
                yield start, hole_start
            start = hole_end
    if start < end:
        yield start, end


def _joined(parts: list[tuple[Action, int]]) -> list[Action]:
    actions: list[Action] = []
    ends: list[dict[int, int]] = []  # for each action, where each viewing's part of it ends
    reaching: list[int] = []
    for part, source in sorted(parts, key=lambda pair: (pair[0].start_frame, pair[0].end_frame, pair[1])):
        reaching = [index for index in reaching if actions[index].end_frame >= part.start_frame]
        # Two actions that one viewing kept apart stay apart, even if they meet.
        matches = [
            (overlap, -index)
            for index in reaching
            if ends[index].get(source, -1) < part.start_frame
            and (overlap := _affinity(actions[index], part)) > 0
        ]
        if matches:
            index = -max(matches)[1]
            whole = actions[index]
            end = max(whole.end_frame, part.end_frame)
            track = whole.track if whole.track == part.track else None
            actions[index] = Action(whole.start_frame, end, _around(whole.box, part.box), track)
            ends[index][source] = part.end_frame
        else:
            reaching.append(len(actions))
            actions.append(part)
            ends.append({source: part.end_frame})
    return actions


def _affinity(first: Action, second: Action) -> float:
    if first.track is not None and first.track == second.track:
        return math.inf
    a, b = first.box, second.box
    if a is None or b is None:
        return 1e-9  # nothing speaks against a match, but a box that overlaps is a better one
    across = min(a.x + a.w, b.x + b.w) - max(a.x, b.x)
    down = min(a.y + a.h, b.y + b.h) - max(a.y, b.y)
    return max(across, 0) * max(down, 0)


def _around(a: Box | None, b: Box | None) -> Box | None:
    if a is None or b is None or a == b:
        return a or b
    x, y = min(a.x, b.x), min(a.y, b.y)
    return Box(x, y, max(a.x + a.w, b.x + b.w) - x, max(a.y + a.h, b.y + b.h) - y)
