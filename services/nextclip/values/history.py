"""The answers for one label in one video, and what later answers leave of each."""

import bisect
import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from nextclip.values.labels import Action
from nextclip.values.spans import Span, overlap, union, without
from nextclip.values.viewings import Viewing, cut, in_one_place, span_of


@dataclass(frozen=True)
class Given:
    """An answer as it was given. In its frames, it replaces every earlier one that it does not list."""

    id: int
    viewing: Viewing
    added: bool = False
    """It speaks only of its actions."""
    unseen: frozenset[int] = frozenset()
    """Earlier answers that its author had not seen. Where they differ from it, there is a conflict."""
    beside: frozenset[int] = frozenset()
    """Earlier answers for another label, since merged with its own. They hold as well."""
    reach: Span = field(init=False)
    """From the first frame that it speaks of to the last."""

    def __post_init__(self) -> None:
        start, end = self.viewing.start, self.viewing.end
        for action in self.viewing.actions:
            start, end = min(start, action.start_frame), max(end, action.end_frame)
        object.__setattr__(self, "reach", (start, end))

    @property
    def watched(self) -> list[Span]:
        if self.added:
            return union(map(span_of, self.viewing.actions))
        return [(self.viewing.start, self.viewing.end)]

    def replaces(self, earlier: "Given") -> bool:
        return earlier.id not in self.unseen and earlier.id not in self.beside


@dataclass(frozen=True)
class Recorded:
    """An answer, with who gave it and what has become of it."""

    given: Given
    annotator: str
    session: str
    task: str
    source: str
    versions: tuple[int, ...]
    """When it was stored, and then withdrawn and restored in turn."""
    withdrawn: bool = False
    conflict: bool = False
    replaced: bool = False

    def stood_at(self, version: int) -> bool:
        turns_since = sum(turn > version for turn in self.versions)
        return self.withdrawn == bool(turns_since % 2)


@dataclass(frozen=True)
class Remains:
    """What still holds of an answer."""

    answer: Given
    frames: list[Span]
    actions: list[Action]
    """In order, and cut where a later answer replaced them."""

    @functools.cached_property
    def _furthest_ends(self) -> list[int]:
        return list(itertools.accumulate((action.end_frame for action in self.actions), max))

    def during(self, span: Span) -> list[Action]:
        first = bisect.bisect_right(self._furthest_ends, span[0])
        last = bisect.bisect_left(self.actions, span[1], key=lambda action: action.start_frame)
        return [action for action in self.actions[first:last] if action.end_frame > span[0]]

    def beyond(self, other: "Remains | None") -> Viewing | None:
        """What this has and `other`, of the same answer at another time, lacks."""
        if other is None:
            return Viewing(self.frames[0][0], self.frames[-1][1], tuple(self.actions))
        if (self.frames, self.actions) == (other.frames, other.actions):
            return None
        actions = [
            cut(action, span)
            for action in self.actions
            for span in without([span_of(action)], other._frames_of(action))
        ]
        frames = union([*without(self.frames, other.frames), *map(span_of, actions)])
        return Viewing(frames[0][0], frames[-1][1], tuple(actions)) if frames else None

    def _frames_of(self, action: Action) -> list[Span]:
        return union(span_of(own) for own in self.during(span_of(action)) if own.box == action.box)


def overlapping(answers: Sequence[Given]) -> Iterator[tuple[Given, Given]]:
    """Each pair whose reaches share a frame, the earlier answer first."""
    reaching: list[Given] = []
    for answer in sorted(answers, key=lambda answer: answer.reach):
        reaching = [other for other in reaching if other.reach[1] > answer.reach[0]]
        for other in reaching:
            yield (other, answer) if other.id < answer.id else (answer, other)
        reaching.append(answer)


def remains_of(history: Sequence[Given]) -> dict[int, Remains]:
    """By id, oldest first, for the answers of which anything holds."""
    answers = _without_repeats(history)
    replacing: dict[int, list[Given]] = defaultdict(list)
    for earlier, later in overlapping(answers):
        if later.replaces(earlier):
            replacing[earlier.id].append(later)
    found = (_remains(answer, replacing[answer.id]) for answer in answers)
    return {remains.answer.id: remains for remains in found if remains.frames}


def _without_repeats(history: Sequence[Given]) -> list[Given]:
    """A clip that was corrected many times would otherwise make a pair of every two corrections."""
    newest: dict[Span, Given] = {}
    kept = []
    for answer in reversed(history):
        span = answer.viewing.start, answer.viewing.end
        later = newest.get(span)
        if later is None or answer.id in later.unseen or later.beside or not later.unseen <= answer.unseen:
            kept.append(answer)
        if not answer.added:
            newest.setdefault(span, answer)
    return kept[::-1]


def _remains(answer: Given, replacing: list[Given]) -> Remains:
    """What an action claimed beyond the frames watched holds only while it is joined to a part within."""
    if not replacing and not answer.added:
        return Remains(answer, [answer.reach], sorted(answer.viewing.actions, key=span_of))
    holes = union(span for later in replacing if not later.added for span in later.watched)
    additions = [action for later in replacing if later.added for action in later.viewing.actions]
    own = answer.viewing.start, answer.viewing.end
    parts = (
        cut(action, span)
        for action in answer.viewing.actions
        for span in without([span_of(action)], holes)
        if overlap(span, own)
    )
    actions = [part for part in parts if not any(_restates(added, part) for added in additions)]
    frames = without(answer.watched, union([*holes, *map(span_of, additions)]))
    return Remains(answer, union([*frames, *map(span_of, actions)]), sorted(actions, key=span_of))


def _restates(added: Action, part: Action) -> bool:
    covers = added.start_frame <= part.start_frame and part.end_frame <= added.end_frame
    return covers and in_one_place(added, part) and (added.box is not None or part.box is None)
