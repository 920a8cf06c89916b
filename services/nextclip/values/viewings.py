"""A stretch of watched frames with its actions, and how the parts of one action are put together."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nextclip.values.labels import Action, Box
from nextclip.values.spans import Span, meeting, union, without

_SAME_PLACE = 0.5  # of the smaller box, that must lie in the other


@dataclass(frozen=True)
class Viewing:
    """Every action of one label in the frames from `start` up to `end`. An action may reach beyond them."""

    start: int
    end: int
    actions: tuple[Action, ...]


class Part(NamedTuple):
    """What one answer holds of an action."""

    action: Action
    answer: int
    alone: bool
    """It was added as a whole action, so it does not continue one that merely ends where it starts."""


def span_of(action: Action) -> Span:
    return action.start_frame, action.end_frame


def cut(action: Action, span: Span) -> Action:
    return action if span == span_of(action) else Action(*span, action.box, action.track)


def in_one_place(first: Action, second: Action) -> bool:
    """Whether two actions in the same frames could be the same one."""
    a, b = first.box, second.box
    if a is None or b is None or (first.track is not None and first.track == second.track):
        return True
    return _shared_area(a, b) >= _SAME_PLACE * min(a.w * a.h, b.w * b.h)


def grouped(frames: Iterable[Span], actions: Sequence[Action]) -> list[Viewing]:
    """Each span with its actions, which are in order and lie within `frames`."""
    stretches, first = [], 0
    for start, end in frames:
        last = first
        while last < len(actions) and actions[last].start_frame < end:
            last += 1
        stretches.append(Viewing(start, end, tuple(actions[first:last])))
        first = last
    return stretches


def undisputed(stretch: Viewing) -> list[Viewing]:
    """What is left of a stretch without the actions in conflict, and those that share frames with them."""
    disputed = union(span_of(action) for action in stretch.actions if action.conflict)
    if not disputed:
        return [stretch]
    kept = list(stretch.actions)
    while touched := [span_of(action) for action in kept if meeting(disputed, span_of(action))]:
        kept = [action for action in kept if not meeting(disputed, span_of(action))]
        disputed = union([*disputed, *touched])
    return grouped(without([(stretch.start, stretch.end)], disputed), kept)


@dataclass
class _Whole:
    action: Action
    alone: bool
    parts: dict[int, Part] = field(default_factory=dict)
    """The last from each answer."""


def joined(parts: Iterable[Part], apart: Callable[[Part, Part], bool]) -> list[Action]:
    """Parts from different answers that meet are one action, unless they are to be kept `apart`."""
    wholes: list[_Whole] = []
    reaching: list[_Whole] = []
    for part in sorted(parts, key=lambda part: (*span_of(part.action), part.answer)):
        reaching = [whole for whole in reaching if whole.action.end_frame >= part.action.start_frame]
        if matches := [whole for whole in reaching if _continues(whole, part, apart)]:
            whole = max(matches, key=lambda whole: _fit(whole.action, part.action))
            whole.action, whole.alone = _extended(whole.action, part.action), whole.alone and part.alone
        else:
            whole = _Whole(part.action, part.alone)
            reaching.append(whole)
            wholes.append(whole)
        whole.parts[part.answer] = part
    return [whole.action for whole in wholes]


def _continues(whole: _Whole, part: Part, apart: Callable[[Part, Part], bool]) -> bool:
    own = whole.parts.get(part.answer)
    if own and own.action.end_frame >= part.action.start_frame:
        return False  # two actions that one answer kept apart stay apart, even if they meet
    if any(apart(other, part) for other in whole.parts.values()):
        return span_of(whole.action) == span_of(part.action) and in_one_place(whole.action, part.action)
    if whole.alone or part.alone:
        return whole.action.end_frame > part.action.start_frame and in_one_place(whole.action, part.action)
    return _affinity(whole.action, part.action) > 0


def _fit(whole: Action, part: Action) -> tuple[bool, float]:
    return span_of(whole) == span_of(part) and in_one_place(whole, part), _affinity(whole, part)


def _affinity(first: Action, second: Action) -> float:
    if first.track is not None and first.track == second.track:
        return math.inf
    if first.box is None or second.box is None:
        return 1e-9  # nothing speaks against a match, but a box that overlaps is a better one
    return _shared_area(first.box, second.box)


def _shared_area(a: Box, b: Box) -> float:
    across = min(a.x + a.w, b.x + b.w) - max(a.x, b.x)
    down = min(a.y + a.h, b.y + b.h) - max(a.y, b.y)
    return max(across, 0) * max(down, 0)


def _extended(whole: Action, part: Action) -> Action:
    span = whole.start_frame, max(whole.end_frame, part.end_frame)
    for full, other in ((whole, part), (part, whole)):
        if span_of(full) == span and other.box is None:
            return full
    track = whole.track if whole.track == part.track else None
    return replace(whole, end_frame=span[1], box=_around(whole.box, part.box), track=track)


def _around(a: Box | None, b: Box | None) -> Box | None:
    if a is None or b is None or a == b:
        return a or b
    x, y = min(a.x, b.x), min(a.y, b.y)
    return Box(x, y, max(a.x + a.w, b.x + b.w) - x, max(a.y + a.h, b.y + b.h) - y)
