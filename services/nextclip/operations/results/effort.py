"""How much work a label has taken."""

from dataclasses import dataclass
from itertools import accumulate

from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import history

_CURVE_POINTS = 200


@dataclass(frozen=True)
class Effort:
    seconds_spent: float
    found: tuple[tuple[int, int], ...]
    """Answers given, and how many of them had the action, from the first to the last."""


def effort(workspace: Workspace, label: str) -> Effort:
    with workspace.database.read() as db:
        seconds, outcomes = history.seconds_spent(db, label), history.outcomes(db, label)
    found = list(enumerate(accumulate(map(int, outcomes), initial=0)))
    return Effort(seconds, (*found[: -1 : len(found) // _CURVE_POINTS + 1], found[-1]))
