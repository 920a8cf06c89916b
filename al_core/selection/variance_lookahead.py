"""The look-ahead on the learned detector: how much variance would this clip's label remove from the pool?

A hypothesis is the row z of a clip's best candidate. Labelling it, either way, takes the weights' covariance
from S to S - g g' with g = S z / sqrt(z' S z + noise). That rank-one overlay lowers the variance of another
clip's score by (g . z_u)^2, and VALUE is the sum of this over the unlabelled clips, each weighted by how
undecided it is. Unlike the entropy of votes, it cannot be raised by silencing the detector.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from al_core.arrays import Bools, Floats, Ints
from al_core.detector import constants
from al_core.detector.leader import Voter
from al_core.detector.principal import unit
from al_core.detector.region_voter import RegionVoter
from al_core.detector.training_rows import inner_share
from al_core.selection.fan_out import UNIT
from al_core.selection.pool import Pool
from al_core.selection.round import LabelState
from al_core.selection.scan import Chosen, Scan, over_rows, reader_of, rows_of, scan_once

SHORTLIST = 128
"""Only this many of the most undecided clips are overlaid, so a round is linear in the pool."""

COPY = 0.92
"""Candidates this alike (by cosine) are near-duplicates."""

ENOUGH_TO_LOOK_AHEAD = 2
"""Actions. With fewer, the clips that are likeliest to show another are worth most."""

_SUMMED = 384  # the clips past these are so decided that they add next to nothing to a value
_MOST_COMPARED = 256  # labelled clips, when looking for copies


@dataclass(frozen=True)
class Outlook:
    """One label's view of the clips that are in the running."""

    clips: Ints
    appeal: Floats
    """How undecided each is; or, while `hunting`, how likely to show the action."""
    values: Floats
    covariance: Floats
    """(clips, clips): of their scores."""
    noise: float
    likeness: Floats
    """(clips, clips): cosines."""
    repeats: Bools
    """Which are near-copies of a labelled clip."""
    steps: Ints
    hunting: bool


def appeal_of(voter: Voter, found: Scan, label: LabelState) -> tuple[Floats, bool]:
    """Each clip's weight, and whether the label is still hunting for examples."""
    hunting = sum(len(example.actions) for example in label.examples) < ENOUGH_TO_LOOK_AHEAD
    if isinstance(voter, RegionVoter):
        return voter.calibration(found.scores) * (1 if hunting else found.doubts), hunting
    # Calibration's middle follows the last few labels too closely to steer by. Its slope is flat only for
    # a label that the detector keeps getting wrong, and then the search must stay wide.
    softness = max(constants.SOFTNESS, 1 / voter.calibration.slope)
    chances = expit((found.scores.astype(np.float64) - constants.BOUNDARY) / softness)
    if hunting:
        return chances, True
    ends = constants.ENDS_WORTH * inner_share(label.examples) * found.doubts
    return chances * (4 * (1 - chances) + ends), False


def look_ahead(pool: Pool, labels: Sequence[LabelState], leased: Bools, depth: int) -> list[Outlook]:
    """Each label has an action and an unlabelled clip. All go through the shards together."""
    detectors = [label.detector(pool) for label in labels]
    plans = [
        _Plan(label, detector.voter, found, leased, depth)
        for label, detector, found in zip(labels, detectors, scan_once(pool, detectors), strict=True)
    ]
    rows = rows_of(pool, [plan.wanted() for plan in plans])
    overlays = [plan.overlays(its_rows) for plan, its_rows in zip(plans, rows, strict=True)]
    sums = over_rows(pool, overlays, _removed)
    return [plan.outlook(np.sum(parts, axis=0) / UNIT) for plan, parts in zip(plans, sums, strict=True)]


def _removed(rows: Floats, extra: tuple[Floats, Floats], first: int) -> Ints:
    """On a worker: the variance that each overlay takes from these clips, in UNITs."""
    overlays, weights = extra
    removed = (rows.astype(np.float64) @ overlays.T) ** 2 * weights[first : first + len(rows), None]
    return np.asarray(np.rint(removed * UNIT).astype(np.int64).sum(axis=0))


class _Plan:
    """One label's part in a look-ahead."""

    def __init__(self, label: LabelState, voter: Voter, found: Scan, leased: Bools, depth: int) -> None:
        self._voter, self._found, self._reader = voter, found, reader_of(voter)
        self._appeal, self._hunting = appeal_of(voter, found, label)
        unlabelled = np.flatnonzero(label.unlabelled)
        self._order = unlabelled[np.argsort(-self._appeal[unlabelled], kind="stable")]
        self._running = np.union1d(
            self._order[: max(SHORTLIST, depth)], np.flatnonzero(leased & label.unlabelled)
        )
        labelled = np.flatnonzero(~label.unlabelled)
        # A copy of a labelled clip scores as that clip does, and so lies among the undecided only if it does.
        self._labelled = np.sort(
            labelled[np.argsort(-self._appeal[labelled], kind="stable")[:_MOST_COMPARED]]
        )
        self._described = np.union1d(self._running, self._labelled)

    def wanted(self) -> Chosen:
        return Chosen(self._reader, self._described, self._found.spans[self._described])

    def overlays(self, described: Floats) -> Chosen:
        self._rows, seen = (
            described[np.searchsorted(self._described, c)] for c in (self._running, self._labelled)
        )
        self._repeats = (unit(self._rows) @ unit(seen).T).max(axis=1, initial=0) > COPY
        self._spread = self._voter.times_covariance(self._rows)
        self._listed = np.isin(self._running, self._order[:SHORTLIST])
        spread, rows = self._spread[self._listed], self._rows[self._listed]
        changes = spread / np.sqrt((spread * rows).sum(axis=1, keepdims=True) + self._voter.noise)
        summed = np.sort(self._order[:_SUMMED])
        return Chosen(self._reader, summed, self._found.spans[summed], (changes, self._appeal[summed]))

    def outlook(self, sums: Floats) -> Outlook:
        values, units = np.zeros(len(self._running)), unit(self._rows)
        values[self._listed] = sums
        return Outlook(
            self._running,
            self._appeal[self._running],
            values,
            self._spread @ self._rows.T,
            self._voter.noise,
            units @ units.T,
            self._repeats,
            self._found.steps[self._running],
            self._hunting,
        )
