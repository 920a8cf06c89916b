"""What a change did to the labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from nextclip.values.history import Recorded, Remains
from nextclip.values.resolution import Excerpt, Resolution
from nextclip.values.spans import Span, meeting, union
from nextclip.values.viewings import span_of


@dataclass
class Outcome:
    version: int
    ids: list[int]
    """The annotations that were stored, withdrawn or restored."""
    replaced: list[Excerpt] = field(default_factory=list)
    brought_back: list[Excerpt] = field(default_factory=list)
    conflicts: list[int] = field(default_factory=list)
    hidden: int = 0
    """How many of the annotations, though restored, are replaced by later ones."""
    joined: list[Span] = field(default_factory=list)
    """The actions that added ones have become, together with earlier ones."""
    tracks: list[int] = field(default_factory=list)
    """Those that were withdrawn with them."""

    def note(
        self, own: set[int], history: Sequence[Recorded], before: dict[int, Remains], after: Resolution
    ) -> None:
        """Adds what happened to one label in one video. `own` is the set of `ids`."""
        self.replaced += _lost(before, after.remains, own)
        self.brought_back += _beyond(after.remains, before, own)
        standing = [answer.given for answer in history if answer.given.id in own and not answer.withdrawn]
        self.hidden += sum(given.id not in after.remains for given in standing)
        additions = [
            after.remains[given.id] for given in standing if given.added and given.id in after.remains
        ]
        if added := {span_of(action) for remains in additions for action in remains.actions}:
            now = [span_of(action) for stretch in after.stretches for action in stretch.actions]
            absorbed = union(added.difference(now))
            self.joined += [span for span in now if span not in added and meeting(absorbed, span)]


def _lost(before: dict[int, Remains], after: dict[int, Remains], own: set[int]) -> Iterator[Excerpt]:
    """What no longer holds, without that which the change's own answers say again."""
    said = [action for answer in after.keys() & own for action in after[answer].actions]
    restated, marked = set(said), union(map(span_of, said))
    for answer, part in _beyond(before, after, own):
        if actions := tuple(action for action in part.actions if action not in restated):
            yield Excerpt(answer, replace(part, actions=actions))
        elif not part.actions and meeting(marked, (part.start, part.end)):
            yield Excerpt(answer, part)


def _beyond(one: dict[int, Remains], other: dict[int, Remains], leaving_out: set[int]) -> list[Excerpt]:
    """What holds in one and not in the other."""
    return [
        Excerpt(answer, part)
        for answer, remains in one.items()
        if answer not in leaving_out and (part := remains.beyond(other.get(answer)))
    ]
