"""The regions' votes: each scores itself, and those that follow one actor make a detection."""

from collections.abc import Sequence
from dataclasses import dataclass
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
from al_core.detector.tubes import NOTHING, find_tubes, smooth
from al_core.detector.window_voter import HeldOut
from al_core.examples import Example

_MOST_MEMORY = 0.8
_HALF_MEMORY = 5  # an action of this many steps is smoothed with a memory of one half
_ACTORS = 3  # candidates for each that the whole picture would give
_USUAL_SCALE = {"groups": 1.0, "movers": 1.3}


@dataclass(frozen=True)
class Tube:
    steps: Ints
    boxes: Floats
    """(steps, 4), as shares of the picture."""
    score: float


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
        plain = Calibration(1, 0)
        others = [RegionVoter(level, read_only(w), memory, zone, plain, scale, covariance) for w in weights]
        steps, best, positive, found, hits, ratios = {}, [], [], [], [], []
        for place, (example, rows) in enumerate(zip(examples, videos, strict=True)):
            size = np.array([example.features.width, example.features.height] * 2)
            for span, fold in zip(example.watched, folds[place], strict=True):
                watched = steps_of(*span, len(rows.firsts) - 1)
                clip = between(rows, watched)
                steps[place, watched.start] = others[1 + fold].step_scores(clip)
                best.append(steps[place, watched.start].max())
                unclaimed = [a for a in example.actions if a.start < span[1] and span[0] < a.end]
                positive.append(bool(unclaimed))
                for tube in others[1 + fold].tubes(clip):
                    found.append(tube.score)
                    hits.append(False)
                    for action in unclaimed:
                        during = steps_of(action.start, action.end, len(rows.firsts) - 1)
                        shared = (watched.start + tube.steps >= during.start) & (
                            watched.start + tube.steps < during.stop
                        )
                        if action.box:
                            shared &= holds(action.box / size, middles(tube.boxes))
                        if shared.mean() >= 0.5:
                            hits[-1] = True
                            unclaimed.remove(action)
                            if action.box:
                                ratios.append(sizes(action.box / size) / sizes(hull(tube.boxes)))
                            break
        calibration = Calibration.fit(np.array(found), np.array(hits, np.bool_), constants.REGION_CURVE)
        if ratios:
            scale = scale * np.median(ratios, axis=0).clip(0.5, 3)
        voter = RegionVoter(level, others[0].weights, memory, zone, calibration, scale, covariance)
        return voter, HeldOut(np.array(best), np.array(positive, np.bool_), steps)

    def scores(self, rows: RegionRows, clip_starts: Ints | None = None) -> Floats:
        """Each region's log odds, with those before and after it along its best path."""
        own = rows.values @ (self.weights[:-1] * np.float32(QUANTUM)) + self.weights[-1]
        allowed = holds(self.zone, middles(rows.boxes))
        own = np.where(allowed, own, np.float32(NOTHING))
        starts = np.array([0, len(rows.firsts) - 1] if clip_starts is None else clip_starts)
        along = smooth(rows, own, starts, self.memory)
        return np.where(allowed, np.maximum(along, NOTHING + 1), np.float32(NOTHING))

    def step_scores(self, rows: RegionRows) -> Floats:
        best = np.full(len(rows.firsts) - 1, NOTHING)
        busy = np.diff(rows.firsts) > 0
        if busy.any():
            best[busy] = np.maximum.reduceat(self.scores(rows), rows.firsts[:-1][busy])
        return best

    def tubes(self, rows: RegionRows) -> list[Tube]:
        """Best first."""
        if not len(rows.boxes):
            return []
        along = self.scores(rows)
        most = _ACTORS * most_candidates(len(rows.firsts) - 1)
        tubes = []
        for tube in find_tubes(rows, along, constants.TUBE_THRESHOLD, most):
            boxes = gaussian_filter1d(rows.boxes[tube], 0.7, axis=0, mode="nearest")
            boxes = around(
                middles(boxes), gaussian_filter1d(sizes(boxes), 2, axis=0, mode="nearest") * self.scale
            )
            steps = np.searchsorted(rows.firsts, tube, side="right") - 1
            tubes.append(Tube(steps, boxes.clip(0, 1), float(along[tube].max())))
        return tubes


def between(rows: RegionRows, steps: range) -> RegionRows:
    firsts = rows.firsts[steps.start : steps.stop + 1]
    part = slice(firsts[0], firsts[-1])
    return RegionRows(read_only(firsts - firsts[0]), rows.boxes[part], rows.values[part], rows.cuts[part])
