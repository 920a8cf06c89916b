"""How a detector's finds fared against people's answers, in footage that it had not learned from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from al_core.arrays import Floats, Ints
from al_core.results.intervals import Bounds, effective_size, share, share_of

SAME_EVENT = 0.3
"""A find is right if its span overlaps an action's by this much (intersection over union), one to one."""


class Stretch(NamedTuple):
    start: float
    end: float
    finds: Floats
    """(n, 3): start, end and chance."""
    actions: Floats
    """(m, 2): start and end. Both may reach beyond the stretch."""
    inclusion: float = 1.0
    """The chance that it had of being watched."""


def matches(finds: Floats, actions: Floats) -> Ints:
    """For each find, the action that it has found, or -1. Better finds choose first."""
    chosen, free = np.full(len(finds), -1), np.ones(len(actions), np.bool_)
    for find in np.argsort(-finds[:, 2], kind="stable") if len(actions) else ():
        start, end, _ = finds[find]
        shared = np.minimum(end, actions[:, 1]) - np.maximum(start, actions[:, 0])
        either = np.maximum(end, actions[:, 1]) - np.minimum(start, actions[:, 0])
        overlaps = free * shared / np.maximum(either, 1e-9)
        if overlaps.max() >= SAME_EVENT:
            chosen[find] = overlaps.argmax()
            free[chosen[find]] = False
    return chosen


@dataclass(frozen=True, eq=False)
class Trial:
    chances: Floats
    """Of each find."""
    right: Floats
    """1 or 0, for each find."""
    find_inclusion: Floats
    found_at: Floats
    """For each action, the chance of the find that matched it; -1 if none did."""
    action_inclusion: Floats

    @staticmethod
    def of(stretches: Iterable[Stretch]) -> "Trial":
        """What only dips into a stretch may match, but is not counted there."""
        finds, actions = [np.empty((0, 3))], [np.empty((0, 2))]
        for stretch in stretches:
            found, found_inside = _within(stretch, stretch.finds)
            true, true_inside = _within(stretch, stretch.actions)
            matched = matches(found, true)
            found_at = np.full(len(true), -1.0)
            found_at[matched[matched >= 0]] = found[matched >= 0, 2]
            rows = np.column_stack([found[:, 2], matched >= 0, np.full(len(found), stretch.inclusion)])
            finds.append(rows[found_inside])
            actions.append(np.column_stack([found_at, np.full(len(true), stretch.inclusion)])[true_inside])
        return Trial(*np.concatenate(finds).T, *np.concatenate(actions).T)

    @property
    def actions(self) -> int:
        return len(self.found_at)

    def recall(self, threshold: float) -> Bounds:
        return share((self.found_at >= threshold).astype(float), 1 / self.action_inclusion)

    def precision(self, threshold: float) -> Bounds:
        listed = self.chances >= threshold
        return share(self.right[listed], 1 / self.find_inclusion[listed])

    def average_precision(self) -> Bounds:
        """With a binomial interval at the number of actions. There must be some."""
        order, weights = np.argsort(-self.chances, kind="stable"), 1 / self.action_inclusion
        listed, right = 1 / self.find_inclusion[order], (self.right / self.find_inclusion)[order]
        value = right @ (np.cumsum(right) / np.cumsum(listed)) / max(weights.sum(), right.sum())
        return share_of(min(float(value), 1.0), effective_size(weights))


def _within(stretch: Stretch, spans: Floats) -> tuple[Floats, Ints]:
    """The spans cut to the stretch, and which of them have half of themselves, or of it, there."""
    cut = spans.astype(np.float64)
    cut[:, :2] = cut[:, :2].clip(stretch.start, stretch.end)
    whole = np.minimum(spans[:, 1] - spans[:, 0], stretch.end - stretch.start)
    return cut, np.flatnonzero(2 * (cut[:, 1] - cut[:, 0]) >= whole)
