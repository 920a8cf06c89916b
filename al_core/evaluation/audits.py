"""Plays a simulated annotator through an audit, on a detector's cached expectations."""

from dataclasses import dataclass

import numpy as np

from al_core.arrays import Bools, Floats, Ints
from al_core.results import audit_plan
from al_core.results.audit import Audit, AuditRound, Clips
from al_core.results.intervals import Bounds


@dataclass(frozen=True, eq=False)
class Footage:
    truth: Floats
    """(2, clips): each clip's actions, and their seconds."""
    seconds: Floats
    expected: Floats
    """(2, clips): the same, by the detector."""


class SimulatedAudit:
    def __init__(
        self, footage: Footage, rng: np.random.Generator, size: int | None = None, hard: Bools | None = None
    ) -> None:
        """Only the first `size` clips are in the pool at first. The annotator skips those that are `hard`."""
        self.footage, self._rng, self.size = footage, rng, size or len(footage.seconds)
        self.watched = np.zeros(len(footage.seconds), np.bool_)
        self._skipped = self.watched.copy()
        self._hard = self.watched.copy() if hard is None else hard
        self.rounds: list[AuditRound] = []
        self.audit = Audit(self._clips())

    def _clips(self) -> Clips:
        here, footage = slice(self.size), self.footage
        watched, skipped = self.watched[here].copy(), (self._skipped & ~self.watched)[here]
        seen, expected = footage.truth[:, here] * watched, footage.expected[:, here] * ~watched
        return Clips(np.arange(self.size), seen, 0 * seen, watched, skipped, footage.seconds[here], expected)

    def _update(self, rounds: list[AuditRound]) -> None:
        """The bets so far stand as they are, unless the pool or its fullest clip has changed."""
        before, clips = self.audit.clips, self._clips()
        self.rounds += rounds
        if len(before.keys) == self.size and all(before.largest(q) == clips.largest(q) for q in range(2)):
            self.audit.clips = clips
        else:
            self.audit, rounds = Audit(clips), self.rounds
        for round_ in rounds:
            self.audit.add(round_)

    def watch(self, clips: Ints) -> None:
        """Label these outside the audit."""
        self.watched[clips] = True
        self._update([])

    def grow(self, clips: int) -> None:
        self.size = min(self.size + clips, len(self.watched))
        self._update([])

    def play_round(self) -> bool:
        """Returns whether any clip was left to draw."""
        if not self.audit.clips.open.any():
            return False
        (round_,) = audit_plan.draw_round([self.audit], self.audit.clips.open, 1, self._rng)
        drawn = round_.keys[round_.drawn]
        self._skipped[drawn], self.watched[drawn] = self._hard[drawn], ~self._hard[drawn]
        self._update([round_])
        return True

    def totals(self) -> tuple[Bounds, Bounds]:
        return audit_plan.totals(self.audit)

    def truth(self) -> Floats:
        return np.asarray(self.footage.truth[:, : self.size].sum(axis=1))
