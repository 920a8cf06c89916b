"""Strategy `auto`: whichever rule measures best at each stage of a label's life.

With no positive, search (`cold_start`). With one, ask for the clips most like it. From then on,
look ahead (`variance_lookahead`). Each pick is made as if those before it, and the clips that others are
watching, were already labelled, so a batch does not repeat itself.
"""

import numpy as np

from al_core.arrays import Floats
from al_core.detector.vote_weights import NOISE
from al_core.selection.cold_start import cold_start
from al_core.selection.fan_out import look_ahead
from al_core.selection.round import LabelState, Pick, Round, in_turns
from al_core.selection.variance_lookahead import (
    COPY,
    SHORTLIST,
    VarianceLookahead,
    best_windows,
    chance,
    undecided,
)

ENOUGH_TO_LOOK_AHEAD = 2
"""Positives."""

_MOST_EXPECTED = 64  # further down a ranking, only near-duplicates are moved back
_LAST = 1e-6


class _Needs:
    """What one label would gain from each of the clips in the running."""

    def __init__(self, round_: Round, label: LabelState) -> None:
        self._name = label.name
        method = VarianceLookahead(round_.pool.space)
        outlook = look_ahead(method, round_.pool, label.examples, label.unlabelled)
        found = outlook.hypotheses
        self._hunting = sum(len(example.actions) for example in label.examples) < ENOUGH_TO_LOOK_AHEAD
        appeal = chance(found.scores) if self._hunting else undecided(found.scores)
        order = np.argsort(-appeal, kind="stable")
        running = np.union1d(order[: SHORTLIST + round_.depth], np.flatnonzero(round_.leased[found.clips]))

        self.clips = found.clips[running]
        self._appeal = appeal[running] + 1e-12
        rows = found.rows[running].astype(np.float64)
        self._covariance = outlook.detector.doubt(rows) @ rows.T
        self._units = found.directions(running)
        gains = self._appeal if self._hunting else outlook.values[running] + _LAST * self._appeal
        self._expected, self._news_now = 0, self._news()
        self._gain_per_news = gains / gains.max() / self._news_now
        labelled = best_windows(round_.pool, outlook.detector, ~label.unlabelled).directions()
        self._gain_per_news[(self._units @ labelled.T).max(axis=1, initial=0) > COPY] *= _LAST**2
        for clip in np.flatnonzero(round_.leased):
            self.expect(int(clip))

    def _news(self) -> Floats:
        """The look-ahead's value on these clips alone. It shows how much of the full value is left."""
        variances = self._covariance.diagonal()
        if self._hunting:
            return np.asarray(variances + 1e-12)
        return np.asarray(self._covariance**2 @ self._appeal / (variances + NOISE) + 1e-30)

    def gains(self) -> Floats:
        return np.asarray(self._gain_per_news * self._news_now)

    def expect(self, clip: int) -> None:
        """Take it that this clip's label is on its way."""
        for index in np.flatnonzero(self.clips == clip):
            self._expected += 1
            if self._expected <= _MOST_EXPECTED:
                column = self._covariance[index]
                self._covariance = self._covariance - np.outer(column, column) / (column[index] + NOISE)
                self._news_now = self._news()
            self._gain_per_news[self._units @ self._units[index] > COPY] *= _LAST**2

    def reason(self) -> str:
        if self._hunting:
            return f"{self._name!r} has one example so far, and this clip is among the most like it."
        return f"Knowing whether this clip shows {self._name!r} would settle the most doubt about the others."


def auto(round_: Round) -> list[Pick]:
    labels = [label for label in round_.labels if label.unlabelled.any()]
    rankings = [cold_start(round_, label) for label in labels if not label.has_positive]
    needs = [_Needs(round_, label) for label in labels if label.has_positive]
    return in_turns([*rankings, _together(round_, needs)], round_.depth)


def _together(round_: Round, needs: list[_Needs]) -> list[Pick]:
    """One viewing answers for every label, so a clip is worth the sum of what it gives each."""
    running = np.unique(np.concatenate([np.empty(0, np.int64), *(need.clips for need in needs)]))
    places = [np.searchsorted(running, need.clips) for need in needs]
    waiting = np.ones(len(running), np.bool_)
    picks = []
    for _ in range(min(round_.depth, len(running))):
        gains = np.full((len(needs), len(running)), -1e-300)
        for row, need, place in zip(gains, needs, places, strict=True):
            row[place] = need.gains()
        best = int(np.where(waiting, gains.sum(axis=0), -np.inf).argmax())
        clip, waiting[best] = int(running[best]), False
        picks.append(Pick(clip, needs[gains[:, best].argmax()].reason()))
        for need in needs:
            need.expect(clip)
    return picks
