"""The regions' votes: each scores itself, and those that follow one actor make a detection."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np
from scipy.ndimage import gaussian_filter1d

from al_core.arrays import Floats, Ints, read_only
from al_core.boxes import around, holds, hull, middles, sizes
from al_core.detector import constants
from al_core.detector.bags import FOLDS, bags_of, fit_bags, steps_of
from al_core.detector.calibration import Calibration
from al_core.detector.pca import PCA
from al_core.detector.peaks import most_candidates
from al_core.detector.region_rows import QUANTUM, RegionRows
from al_core.detector.training_rows import action_steps
from al_core.detector.tubes import NOTHING, find_tubes, own_scores, smooth
from al_core.detector.window_voter import HeldOut
from al_core.examples import Example

_MOST_MEMORY = 0.8
_HALF_MEMORY = 5  # an action of this many steps is smoothed with a memory of one half
_ACTORS = 3  # candidates for each that the whole picture would give
_REACH = {"groups": 0.6, "movers": 1.3}  # regions this many of their sizes apart are different actors
_USUAL_SCALE = {"groups": 1.0, "movers": 1.3}


@dataclass(frozen=True)
class Tube:
    steps: Ints
    boxes: Floats
    """(steps, 4), as shares of the picture."""
    score: float


@dataclass
class _Checks:
    """Held-out tubes against the labelled actions."""

    scores: list[float] = field(default_factory=list)
    hits: list[bool] = field(default_factory=list)
    """Whether each is the best to lie mostly in some action."""
    repeats: list[float] = field(default_factory=list)
    """The scores of those that lie in an action which a better one has."""
    ratios: list[Floats] = field(default_factory=list)
    """The sizes of labelled boxes, over those of their tubes."""

    def add(self, example: Example, tubes: Sequence[Tube], first_step: int) -> None:
        video, claimed = example.features, set()
        size = np.array([video.width, video.height] * 2)
        spans = [steps_of(action.start, action.end, len(video.steps)) for action in example.actions]
        for tube in tubes:
            steps, holders = first_step + tube.steps, []
            for place, (action, span) in enumerate(zip(example.actions, spans, strict=True)):
                inside = (steps >= span.start) & (steps < span.stop)
                if inside.any() and action.box:
                    inside &= holds(action.box / size, middles(tube.boxes))
                if 2 * inside.sum() >= len(steps):
                    holders.append(place)
            free = next((place for place in holders if place not in claimed), None)
            self.scores.append(tube.score)
            self.hits.append(free is not None)
            if free is not None:
                claimed.add(free)
                if box := example.actions[free].box:
                    self.ratios.append(sizes(box / size) / sizes(hull(tube.boxes)))
            elif holders:
                self.repeats.append(tube.score)


@dataclass(frozen=True, eq=False)
class RegionVoter:
    level: str
    weights: Floats
    """(columns + 1,) float32; the last is the bias."""
    memory: float
    """How much of a region's score comes from the steps beside it."""
    zone: Floats
    """Only regions whose middles lie in this box count."""
    calibration: Calibration
    scale: Floats
    """(2,): the size of labelled boxes, in regions."""
    covariance: Floats
    """Of the weights, without the bias."""
    noise = 1.0  # of the log odds that a clip's answer reveals

    def times_covariance(self, rows: Floats) -> Floats:
        return np.asarray(rows @ self.covariance)

    @staticmethod
    def train(
        space: PCA, examples: Sequence[Example], level: str, zone: Floats
    ) -> tuple["RegionVoter", HeldOut] | None:
        """None if no region lies in any action."""
        videos = [space.region_rows(example.features, level) for example in examples]
        turns = count(), count()  # clips with and without the action are each dealt round the folds
        folds = [
            [next(turns[span in example.negatives]) % FOLDS for span in example.watched]
            for example in examples
        ]
        bags = [
            bag
            for example, rows, its_folds in zip(examples, videos, folds, strict=True)
            for bag in bags_of(example, rows, holds(zone, middles(rows.boxes)), its_folds)
        ]
        if not any(bag.positive for bag in bags):
            return None
        penalty = constants.GROUP_PENALTY if level == "groups" else constants.MOVER_PENALTY
        weights, covariance = fit_bags(bags, penalty)
        usual = float(np.median(action_steps(examples)))
        memory = min(usual / (usual + _HALF_MEMORY), _MOST_MEMORY)
        scale = np.full(2, _USUAL_SCALE[level])
        voters = [
            RegionVoter(level, read_only(fold), memory, zone, Calibration(1, 0), scale, covariance)
            for fold in weights
        ]
        steps, best, positive, checks = {}, [], [], _Checks()
        for place, (example, rows) in enumerate(zip(examples, videos, strict=True)):
            for span, fold in zip(example.watched, folds[place], strict=True):
                watched = steps_of(*span, len(rows.firsts) - 1)
                clip, shown = between(rows, watched), example.only([span])
                steps[place, watched.start] = voters[1 + fold].step_scores(clip)
                best.append(steps[place, watched.start].max())
                positive.append(bool(shown.actions))
                checks.add(shown, voters[1 + fold].tubes(clip), watched.start)
        calibration = Calibration.fit(
            np.array(checks.scores), np.array(checks.hits, np.bool_), constants.REGION_CURVE
        )
        if checks.ratios:
            scale = scale * np.median(checks.ratios, axis=0).clip(0.5, 3)
        repeats = float(calibration(np.array(checks.repeats)).round().sum()) / max(sum(checks.hits), 1)
        held_out = HeldOut(np.array(best), np.array(positive, np.bool_), steps, repeats)
        return replace(voters[0], calibration=calibration, scale=scale), held_out

    def _own(self, rows: RegionRows) -> Floats:
        weights, bias = self.weights[:-1] * np.float32(QUANTUM), float(self.weights[-1])
        return np.asarray(own_scores(rows, weights, bias, self.zone))

    def scores(self, rows: RegionRows, clip_starts: Ints | None = None) -> Floats:
        """Each region's log odds, with those before and after it along its best path."""
        own = self._own(rows)
        starts = np.array([0, len(rows.firsts) - 1] if clip_starts is None else clip_starts)
        along = smooth(rows, own, starts, self.memory)
        return np.where(own > NOTHING, np.maximum(along, NOTHING + 1), own)

    def step_scores(self, rows: RegionRows) -> Floats:
        best = np.full(len(rows.firsts) - 1, NOTHING)
        busy = np.diff(rows.firsts) > 0
        if busy.any():
            best[busy] = np.maximum.reduceat(self.scores(rows), rows.firsts[:-1][busy])
        return best

    def tubes(self, rows: RegionRows, least: float = 0.0) -> list[Tube]:
        """Best first, down to this chance."""
        if not len(rows.boxes):
            return []
        scores, most = self.scores(rows), _ACTORS * most_candidates(len(rows.firsts) - 1)
        # A group's own score is steady enough to sharpen its ends. A mover's is not.
        gains = (scores + self._own(rows)) / 2 if self.level == "groups" else scores
        tubes = []
        for tube in find_tubes(rows, scores, gains, constants.TUBE_THRESHOLD, _REACH[self.level], most):
            if self.calibration(score := scores[tube].max()) < least:
                break
            boxes = _steadied(rows.boxes[tube], self.scale)
            tubes.append(Tube(np.searchsorted(rows.firsts, tube, side="right") - 1, boxes, float(score)))
        return tubes


def _steadied(boxes: Floats, scale: Floats) -> Floats:
    places, extents = middles(boxes), sizes(boxes)
    if len(boxes) > 2:
        places[1:-1] = (places[:-2] + 3 * places[1:-1] + places[2:]) / 5
        extents = gaussian_filter1d(extents, 2, axis=0, mode="nearest")
    return around(places, extents * scale).clip(0, 1)


def between(rows: RegionRows, steps: range) -> RegionRows:
    firsts = rows.firsts[steps.start : steps.stop + 1]
    part = slice(firsts[0], firsts[-1])
    return RegionRows(read_only(firsts - firsts[0]), rows.boxes[part], rows.values[part], rows.cuts[part])
