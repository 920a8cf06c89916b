"""Who gives an answer, and so which earlier answers it may replace: only those that they saw or named."""

from collections.abc import Sequence
from dataclasses import dataclass

from nextclip.values.history import Given, Recorded, Remains, remains_of
from nextclip.values.viewings import in_one_place, span_of

IMPORTER = "import"
"""The annotator of an import that names none."""


@dataclass(frozen=True)
class Author:
    name: str = ""
    based_on: int | None = None
    """The version whose labels they were shown; 0 if they were shown none."""
    session: str = ""
    task: str = ""
    source: str = ""
    """The file or platform that their answer comes from."""
    named_frames: bool = False
    """They said which frames their answer is to hold for."""

    def unseen(self, new: Given, history: Sequence[Recorded], now: dict[int, Remains]) -> frozenset[int]:
        """The answers in the frames of `new` that it must leave standing. `now` is what holds of each."""
        start, end = new.reach
        met = [each for each in history if each.given.reach[0] < end and start < each.given.reach[1]]
        standing = [earlier for earlier in met if not earlier.withdrawn]
        if self.based_on is None:
            seen = {
                each.given.id for each in standing if self._may_replace(each, new, now.get(each.given.id))
            }
        else:
            seen = self.shown(history, now) & {each.given.id for each in standing} if standing else set()
        return frozenset(earlier.given.id for earlier in met) - seen

    def shown(self, history: Sequence[Recorded], now: dict[int, Remains]) -> set[int]:
        """Those that stood at the version `based_on`, unless more of them has come to hold since."""
        if (version := self.based_on or 0) <= 0:
            return set()
        shown = [each.given for each in history if self._was_shown(each, version)]
        ids = {given.id for given in shown}
        if ids == {each.given.id for each in history if not each.withdrawn}:
            return ids
        then = remains_of(shown)
        return {number for number in ids if number not in now or not now[number].beyond(then.get(number))}

    def _was_shown(self, earlier: Recorded, version: int) -> bool:
        if self.session and (earlier.session, earlier.annotator) == (self.session, self.name):
            return not earlier.withdrawn
        return earlier.stood_at(version)

    def _may_replace(self, earlier: Recorded, new: Given, left: Remains | None) -> bool:
        """For an author who does not say what they were shown."""
        same_name = earlier.annotator == self.name
        if self.task:  # a task shows no answers, and two holders without names may be two people
            return same_name and (earlier.task == self.task or bool(self.name))
        if self.named_frames:
            return True
        if self.source:
            return same_name and earlier.source == self.source
        if same_name or (not self.name and earlier.annotator == IMPORTER):
            return True
        return new.added and not (left and _marks_the_same(left, new))


def _marks_the_same(left: Remains, new: Given) -> bool:
    return any(
        in_one_place(action, other)
        for action in new.viewing.actions
        for other in left.during(span_of(action))
    )
