"""Strategy `auto`: whichever rule measures best at each stage of a label's life.

With no positive, search (`cold_start`). With one, ask for the clips most like it. From then on, look ahead
(`variance_lookahead`). That is variance reduction, as in Schein and Ungar, "Active learning for logistic
regression: an evaluation" (2007), divided by its cost as in Settles, Craven and Friedland, "Active learning
with real annotation costs" (2008). Each pick is made as if those before it, and the clips that others are
watching, were already labelled, so a batch does not repeat itself.
"""

import numpy as np

from al_core.arrays import Bools, Floats
from al_core.detector import constants
from al_core.detector.learned import LearnedDetector
from al_core.examples import Features, Found
from al_core.features.step_values import STEP_TICKS
from al_core.features.working_scale import TICKS_PER_SECOND
from al_core.selection.cold_start import cold_start
from al_core.selection.layouts import StepLayout
from al_core.selection.pool import Pool
from al_core.selection.round import Pick, Round, in_turns
from al_core.selection.variance_lookahead import COPY, Outlook, look_ahead

_MOST_EXPECTED = 64  # further down a ranking, only near-duplicates are moved back
_LAST = 1e-6
_SUGGESTIONS = 3
_WORTH_SUGGESTING = 0.1


class _Needs:
    """What one label would gain, for each second of watching, from each of the clips in the running."""

    def __init__(self, name: str, outlook: Outlook, leased: Bools) -> None:
        self._name, self._outlook = name, outlook
        self.clips = outlook.clips
        self._places = {clip: place for place, clip in enumerate(self.clips.tolist())}
        self._appeal, self._covariance = outlook.appeal + 1e-12, outlook.covariance.copy()
        gains = self._appeal if outlook.hunting else outlook.values + _LAST * self._appeal
        gains = gains / (constants.ANSWER_SECONDS + outlook.steps * STEP_TICKS / TICKS_PER_SECOND)
        self._expected, self._news_now = 0, self._news()
        self._gain_per_news = gains / gains.max() / self._news_now
        self._gain_per_news[outlook.repeats] *= _LAST**2
        for clip in np.flatnonzero(leased).tolist():
            self.expect(clip)

    def _news(self) -> Floats:
        """The look-ahead's value on these clips alone. It shows how much of the full value is left."""
        variances = self._covariance.diagonal()
        if self._outlook.hunting:
            return np.asarray(variances + 1e-12)
        return np.asarray(self._covariance**2 @ self._appeal / (variances + self._outlook.noise) + 1e-30)

    def gains(self) -> Floats:
        return np.asarray(self._gain_per_news * self._news_now)

    def expect(self, clip: int) -> bool:
        """Take it that this clip's label is on its way. False if that changes nothing."""
        if (place := self._places.get(clip)) is None:
            return False
        self._expected += 1
        if self._expected <= _MOST_EXPECTED:
            column = self._covariance[place]
            self._covariance -= np.outer(column, column / (column[place] + self._outlook.noise))
            self._news_now = self._news()
        self._gain_per_news[self._outlook.likeness[place] > COPY] *= _LAST**2
        return True

    def reason(self) -> str:
        if self._outlook.hunting:
            return f"{self._name!r} has few examples so far, and this clip is among the most like them."
        return f"Knowing whether this clip shows {self._name!r} would settle the most doubt about the others."


def auto(round_: Round) -> list[Pick]:
    labels = [label for label in round_.labels if label.unlabelled.any()]
    rankings = [cold_start(round_, label) for label in labels if not label.has_positive]
    started = [label for label in labels if label.has_positive]
    outlooks = look_ahead(round_.pool, started, round_.leased, round_.depth)
    needs = [_Needs(label.name, view, round_.leased) for label, view in zip(started, outlooks, strict=True)]
    return in_turns([*rankings, _together(round_, needs)], round_.depth)


def _together(round_: Round, needs: list[_Needs]) -> list[Pick]:
    """One viewing answers for every label, so a clip is worth the sum of what it gives each."""
    running = np.unique(np.concatenate([np.empty(0, np.int64), *(need.clips for need in needs)]))
    places = [np.searchsorted(running, need.clips) for need in needs]
    gains = np.full((len(needs), len(running)), -1e-300)
    for row, need, place in zip(gains, needs, places, strict=True):
        row[place] = need.gains()
    waiting = np.ones(len(running), np.bool_)
    picks = []
    for _ in range(min(round_.depth, len(running))):
        best = int(np.where(waiting, gains.sum(axis=0), -np.inf).argmax())
        clip, waiting[best] = int(running[best]), False
        picks.append(Pick(clip, needs[gains[:, best].argmax()].reason()))
        for row, need, place in zip(gains, needs, places, strict=True):
            if need.expect(clip):
                row[place] = need.gains()
    return picks


def prepare(pool: Pool) -> None:
    """Build the shards that every label's first rounds read."""
    pool.shards(StepLayout(pool.space))


def suggest(detector: LearnedDetector, clip: Features) -> list[Found]:
    """A clip's best candidates, best first, and with them the one that the detector is least sure of."""
    found = detector.detect(clip, actors=False)
    asked = min(found, key=lambda one: abs(one.score - 0.5))
    likely = [one for one in found[1:_SUGGESTIONS] if one.score >= _WORTH_SUGGESTING]
    return list(dict.fromkeys([found[0], *likely, asked]))
