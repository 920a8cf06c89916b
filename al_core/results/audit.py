"""What an audit has shown about a total, such as the number of actions, as a confidence sequence.

Clips are drawn one by one, each with a chance in proportion to its rate. Two gamblers bet on every draw
that the clip holds less, or more, than the detector expects. For the true contents y the game is fair:

    log wealth = sum over draws of log(1 -+ stake * (y - expected) / boost)  +-  sum over clips of
                 stake * exposure * (y - expected)

where a clip's exposure is the chance that it has had of being drawn, over its boost. By Ville's inequality
a fair game ever reaches a wealth of 1 / risk with a chance of at most `risk`. So a total is ruled out if
every way of placing it among the unwatched clips would have made a gambler that rich. Nothing here trusts
the detector: it sets only the rates, the expectations and the stakes, and so only the width.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from al_core.arrays import Bools, Floats, Ints
from al_core.results.intervals import Bounds

COUNT, SECONDS = 0, 1
"""The quantities: the actions that start in a clip, and the time that actions take in it."""
UPPER, LOWER = 0, 1
RISKS = (0.04, 0.01)
"""Of each end. What people have seen is a floor already, so the lower end needs less."""
BOLDEST = 0.95
"""The most of its wealth that a gambler may lose on one draw."""

_SIGNS = np.array([-1.0, 1.0])
_DRAWS_TO_OUTWEIGH = 15  # the value follows the detector until about this many draws say otherwise


@dataclass(frozen=True, eq=False)
class Clips:
    """What is known now of each clip in the pool."""

    keys: Ints
    """Tell clips apart for good, whatever is added or removed."""
    seen: Floats
    """(2, clips): what people have marked, of each quantity."""
    unsure: Floats
    """(2, clips): what they have marked that may belong to the clip before."""
    watched: Bools
    skipped: Bools
    """Not watched, and not to be handed out."""
    seconds: Floats
    expected: Floats
    """(2, clips): what the detector expects in the frames that nobody has watched."""

    @property
    def open(self) -> Bools:
        return ~self.watched & ~self.skipped

    def largest(self, quantity: int) -> float:
        """The most that one clip has been seen to hold."""
        most = (self.seen + self.unsure)[quantity].max(initial=0)
        return float(most or (1 if quantity == COUNT else self.seconds.max(initial=1)))

    def room(self, quantity: int) -> Floats:
        """What each clip may hold beyond what was seen: no clip is taken to be far fuller than any so far."""
        if quantity == COUNT:
            full: Floats = self.largest(COUNT) + self.open.astype(np.float64)
        else:
            at_once = (self.seen[SECONDS] / self.seconds).max(initial=0)
            full = self.seconds * max(np.ceil(at_once - 0.05), 1)
        spare = np.maximum(full - self.seen[quantity], 0)
        return np.asarray(np.where(self.watched, self.unsure[quantity], spare))

    def places(self, keys: Ints) -> Ints:
        """Where these clips are in the pool; -1 for one that has left it."""
        if not len(self.keys):
            return np.full(len(keys), -1)
        order, ordered = self._by_key
        found = np.searchsorted(ordered, keys).clip(max=len(order) - 1)
        return np.where(ordered[found] == keys, order[found], -1)

    @cached_property
    def _by_key(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.keys)
        return order, self.keys[order]


@dataclass(frozen=True, eq=False)
class AuditRound:
    """Some draws, and all that was fixed before them. Arrays run over the clips that could be drawn."""

    keys: Ints
    boosts: Floats
    """From 1 up: how much more a clip is drawn for what the detector says of it."""
    paces: Floats
    """From 1 up: how much more, for having missed earlier rounds. A clip's rate is boost times pace."""
    expected: Floats
    """(2, clips): in the whole clip."""
    stakes: Floats
    """(2, 2): for each quantity and end."""
    drawn: Ints
    """Places in these arrays, in the order of the draws."""
    uncorrected: Floats
    """(2, draws): what the detector itself expected of those, before earlier answers corrected it."""
    finds: Floats = field(default_factory=lambda: np.empty((0, 4)))
    """(n, 4): the draw, start, end and chance of each of the detector's finds in those."""

    def waits(self) -> Floats:
        """(draws,): one over the sum of the rates at each draw. Times a clip's rate, it is its chance."""
        rates = self.boosts.astype(np.float64) * self.paces
        gone = np.cumsum(rates[self.drawn]) - rates[self.drawn]
        return np.asarray(1 / (rates.sum() - gone))

    def chances(self) -> Floats:
        """(draws,): the chance with which each was drawn."""
        return np.asarray(self.boosts[self.drawn] * self.paces[self.drawn] * self.waits())


class Audit:
    """The state of the bets. A round counts up to its first draw that is neither answered nor skipped."""

    def __init__(self, clips: Clips) -> None:
        self.clips = clips
        self.credit = np.zeros((2, 2, len(clips.keys)))
        """For each quantity and end, each clip's stake times exposure."""
        self.exposure = np.zeros(len(clips.keys))
        self.drawn = np.empty(0, np.intp)
        """The places in the pool of the draws that count."""
        self.uncorrected = np.empty((2, 0))
        self.finds: list[Floats] = []
        """For each of those, what the detector had found in it."""
        self._foreseen = np.zeros((2, 2, len(clips.keys)))  # credit times expectation
        self._boosts, self._expected, self._stakes = np.empty(0), np.empty((2, 0)), np.empty((2, 2, 0))

    def add(self, round_: AuditRound) -> None:
        places = self.clips.places(round_.keys)
        drawn = places[round_.drawn]
        waiting = np.append(self.clips.open, False)[drawn]  # a clip that has left, at -1, is not waited for
        count = int(np.append(waiting, True).argmax())
        if not count:
            return
        elapsed = np.cumsum(round_.waits()[:count])
        exposure = np.full(len(places), elapsed[-1])
        exposure[round_.drawn[:count]] = elapsed
        exposure *= round_.paces

        # A clip that is fuller than any known when the stakes were set must not ruin the gambler.
        stakes = round_.stakes.copy()
        stakes[:, UPPER] = np.minimum(stakes[:, UPPER], [BOLDEST / self.clips.largest(q) for q in range(2)])
        here = places >= 0
        credit = stakes[:, :, None] * exposure[here]
        self.exposure[places[here]] += exposure[here]
        self.credit[:, :, places[here]] += credit
        self._foreseen[:, :, places[here]] += credit * round_.expected[:, None, here]

        kept = np.flatnonzero(drawn[:count] >= 0)
        self.drawn = np.r_[self.drawn, drawn[kept]]
        self.uncorrected = np.hstack([self.uncorrected, round_.uncorrected[:, kept]])
        self.finds += [round_.finds[round_.finds[:, 0] == draw, 1:] for draw in kept]
        self._boosts = np.r_[self._boosts, round_.boosts[round_.drawn[kept]]]
        self._expected = np.hstack([self._expected, round_.expected[:, round_.drawn[kept]]])
        self._stakes = np.dstack([self._stakes, np.repeat(stakes[:, :, None], len(kept), axis=2)])

    def inclusion(self) -> Floats:
        """(draws,): about the chance that a clip like each would have been drawn by now."""
        return np.asarray(-np.expm1(-np.minimum(self._boosts * self.exposure.max(initial=0), 20)))

    def total(self, quantity: int, expected: Floats, within: Bools | None = None) -> Bounds:
        """Of the whole pool, or of the clips `within`. `expected` is the best guess at what is not seen."""
        inside = np.ones(len(expected), np.bool_) if within is None else within
        seen, room = self.clips.seen[quantity] * inside, self.clips.room(quantity) * inside
        ends = []
        for end in (UPPER, LOWER):
            credit = self.credit[quantity, end]
            slack = np.log(1 / RISKS[end]) - self._winnings(quantity, end, inside)
            needed = self._foreseen[quantity, end] @ inside - credit @ seen - _SIGNS[end] * slack
            ends.append(seen.sum() + _amount(needed, -_SIGNS[end] * credit, credit, room))
        guess = seen.sum() + self._unseen(quantity, expected * inside, inside)
        return Bounds.around(guess, min(ends), ends[UPPER])

    def _winnings(self, quantity: int, end: int, inside: Bools) -> float:
        """A clip that was skipped is taken to hold whatever is worst for the gambler."""
        clips, drawn = self.clips, self.drawn
        held = clips.seen[quantity, drawn]
        if end == UPPER:
            held = np.where(
                clips.watched[drawn], held + clips.unsure[quantity, drawn], clips.largest(quantity)
            )
        bets = _SIGNS[end] * self._stakes[quantity, end] * (held - self._expected[quantity]) / self._boosts
        return float(np.log1p(bets) @ inside[drawn])

    def _unseen(self, quantity: int, expected: Floats, inside: Bools) -> float:
        """The detector's sum, plus the error that the draws show it to make in the average clip."""
        clips, drawn, credit = self.clips, self.drawn, self.credit[quantity, UPPER]
        guess = expected + clips.unsure[quantity] * inside / 2
        held = clips.seen[quantity] * inside + guess
        stakes = self._stakes[quantity, UPPER]
        errors = stakes * (held[drawn] - self._expected[quantity]) / self._boosts
        surplus = errors @ inside[drawn] - credit @ held + self._foreseen[quantity, UPPER] @ inside
        unwatched = inside & ~clips.watched
        if not len(drawn) or not unwatched.any():
            return float(guess.sum())
        tested = credit @ unwatched + _DRAWS_TO_OUTWEIGH * stakes.mean()
        return float(guess.sum() + surplus / tested * unwatched.sum())


def _amount(credit_sum: float, priority: Floats, credit: Floats, room: Floats) -> float:
    """How much must be placed, in clips of the lowest `priority` first, for its credit to reach this sum."""
    spare = np.flatnonzero(room)
    order = spare[np.argsort(priority[spare], kind="stable")]
    sums, amounts = np.r_[0, np.cumsum((credit * room)[order])], np.r_[0, np.cumsum(room[order])]
    return float(np.interp(credit_sum, sums, amounts)) if credit_sum > 0 else 0.0
