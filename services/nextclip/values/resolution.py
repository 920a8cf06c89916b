"""The rules that turn a history of answers into the labels as they stand, and their conflicts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from nextclip.values.history import Given, Remains, overlapping, remains_of
from nextclip.values.labels import Action
from nextclip.values.spans import Span, common, meeting, union
from nextclip.values.viewings import Part, Viewing, cut, grouped, in_one_place, joined, span_of


class Excerpt(NamedTuple):
    """What one answer says of some of its frames."""

    answer: int
    viewing: Viewing


class Dispute(NamedTuple):
    start: int
    end: int
    sides: tuple[Excerpt, ...]


@dataclass(frozen=True)
class Resolution:
    remains: dict[int, Remains]
    stretches: list[Viewing]
    disputes: list[Dispute]
    dissenting: set[int]
    """The answers that disagree with an earlier one."""


def resolve(history: Sequence[Given]) -> Resolution:
    """From the answers that are not withdrawn, oldest first."""
    remains = remains_of(history)
    rivals = _disagreements(remains)
    disputed = union(span for spans in rivals.values() for span in spans)

    def apart(one: Part, other: Part) -> bool:
        earlier, later = sorted((one.answer, other.answer))
        if earlier in remains[later].answer.beside:
            return True
        frames = rivals.get((earlier, later), [])
        return any(meeting(frames, span_of(part.action)) for part in (one, other))

    actions = [
        replace(action, conflict=True) if disputed and meeting(disputed, span_of(action)) else action
        for action in joined((part for left in remains.values() for part in _parts(left)), apart)
    ]
    watched = union(span for left in remains.values() for span in left.frames)
    dissenting = {later for _, later in rivals}
    return Resolution(remains, grouped(watched, actions), _disputes(remains, disputed), dissenting)


def _parts(remains: Remains) -> list[Part]:
    answer = remains.answer
    whole = set(answer.viewing.actions) if answer.added else set()
    return [Part(action, answer.id, bool(whole) and action in whole) for action in remains.actions]


def _disagreements(remains: dict[int, Remains]) -> dict[tuple[int, int], list[Span]]:
    """The frames in dispute between each earlier and later answer that have any."""
    if not any(left.answer.unseen for left in remains.values()):
        return {}
    return {
        (earlier.id, later.id): frames
        for earlier, later in overlapping([left.answer for left in remains.values()])
        if earlier.id in later.unseen and (frames := _differences(remains[earlier.id], remains[later.id]))
    }


def _differences(first: Remains, second: Remains) -> list[Span]:
    """In the frames that both speak of, the actions that one has and the other denies."""
    denied = []
    for span in common(second.frames, first.frames):
        ours, theirs = _within(first, span), _within(second, span)
        denied += [] if second.answer.added else _unmatched(ours, theirs)
        denied += [] if first.answer.added else _unmatched(theirs, ours)
    return union(denied)


def _within(remains: Remains, span: Span) -> list[Action]:
    return [cut(action, common([span_of(action)], [span])[0]) for action in remains.during(span)]


def _unmatched(actions: list[Action], others: list[Action]) -> list[Span]:
    by_span = defaultdict(list)
    for other in others:
        by_span[span_of(other)].append(other)
    unmatched = []
    for action in actions:
        candidates = by_span[span_of(action)]
        if matches := [other for other in candidates if in_one_place(action, other)]:
            candidates.remove(action if action in matches else matches[0])
        else:
            unmatched.append(span_of(action))
    return unmatched


def _disputes(remains: dict[int, Remains], disputed: list[Span]) -> list[Dispute]:
    sides: dict[Span, list[Excerpt]] = {span: [] for span in disputed}
    for answer, left in remains.items() if disputed else ():
        for piece in common(left.frames, disputed):
            (span,) = meeting(disputed, piece)
            sides[span].append(Excerpt(answer, Viewing(*piece, tuple(left.during(piece)))))
    return [Dispute(*span, tuple(excerpts)) for span, excerpts in sides.items()]
