"""The whole picture's votes: its steps vote for windows, by where in or beside each they lie."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from al_core.arrays import Bools, Floats, read_only
from al_core.detector import constants
from al_core.detector.calibration import Calibration
from al_core.detector.pca import PCA
from al_core.detector.peaks import best_covering, best_spans, most_candidates, to_ticks, with_long_ends
from al_core.detector.region_rows import RegionRows
from al_core.detector.ridge import BASE, Ridge, TrainingRows
from al_core.detector.training_rows import PIECE, is_steady, training_windows, usual_length
from al_core.detector.tubes import find_tubes
from al_core.detector.windows import Blocks, Lengths, Scanned, length_costs, vote
from al_core.examples import Example, Features


@dataclass(frozen=True)
class HeldOut:
    """What a voter says of each watched stretch when that stretch is left out of training."""

    scores: Floats
    positive: Bools
    steps: dict[tuple[int, int], Floats]
    """By the example's place and the stretch's first step: a score for each of its steps."""
    repeats: float = 0.0
    """Confident detections of actions that were found already, for each action found."""


@dataclass(frozen=True, eq=False)
class WindowVoter:
    ridge: Ridge
    lengths: Lengths
    calibration: Calibration
    steady: bool = False
    """Whether it was trained on pieces of a state, rather than on whole actions."""
    noise = constants.NOISE

    def times_covariance(self, rows: Floats) -> Floats:
        return self.ridge.times_covariance(rows)

    @staticmethod
    def train(space: PCA, examples: Sequence[Example]) -> tuple["WindowVoter", HeldOut]:
        lengths, steady = usual_length(examples), is_steady(examples)
        watched = [
            (place, space.scan_once(example.features), windows)
            for place, example in enumerate(examples)
            for windows in training_windows(example, lengths, steady)
        ]
        stretches = [TrainingRows.of(video, windows, space.blocks, steady) for _, video, windows in watched]
        ridge = Ridge.fit(stretches, int(space.blocks.starts[-1]) + 1)
        steps, best = {}, []
        for (place, video, windows), weights in zip(watched, ridge.without_each(stretches), strict=True):
            first, last = int(windows.stretch[0]), int(np.ceil(windows.stretch[1]))
            whole = last - first == len(video.totals) - 1
            clip = video if whole else Scanned.of(read_only(video.totals[first : last + 1]), space.blocks)
            scores = window_scores(clip, space.blocks, weights, lengths)
            steps[place, first] = _step_scores(clip, scores, steady)
            best.append(scores.max())
        held_out = HeldOut(np.array(best), np.array([w.positive for *_, w in watched], np.bool_), steps)
        calibration = Calibration.fit(held_out.scores, held_out.positive, constants.WINDOW_CURVE)
        return WindowVoter(ridge, lengths, calibration, steady), held_out

    def spans(self, space: PCA, video: Features) -> tuple[list[tuple[int, int]], Floats]:
        """The best candidates in ticks, and their chances."""
        scanned = space.scan_once(video)
        scores = window_scores(scanned, space.blocks, self.ridge.weights, self.lengths)
        if not self.steady:
            return self._whole_actions(video, scores)
        odds = (
            self.calibration.log_odds(_step_scores(scanned, scores, True)).clip(-8, None).astype(np.float32)
        )
        steps = len(odds)
        whole = np.tile(np.array([0, 0, 1, 1], np.float32), (steps, 1))  # the one region of each step
        rows = RegionRows.locked(
            np.arange(steps + 1), whole, np.zeros((steps, 0), np.int8), np.zeros(steps, np.int8)
        )
        runs = find_tubes(rows, odds, odds, constants.TUBE_THRESHOLD, 1.0, most_candidates(steps))
        return [to_ticks(video, run[0], run[-1] + 1) for run in runs], expit(
            [odds[run].max() for run in runs]
        )

    def _whole_actions(self, video: Features, scores: Floats) -> tuple[list[tuple[int, int]], Floats]:
        any_length = bool(np.isfinite(self.lengths.most))  # not so in a detector of the first release
        spans, best = best_spans(video, scores, any_length)
        odds = self.calibration.log_odds(best)
        if not any_length:
            return spans, expit(odds)
        # The curve is fitted to each clip's best window. Those beside a better one share its scene, and so
        # score too well.
        near = np.zeros(video.length, np.bool_)
        for at, (start, end) in enumerate(spans):
            odds[at] -= constants.RUNNER_UP * near[start:end].any()
            near[max(3 * start - 2 * end, 0) : 3 * end - 2 * start] = True
        return with_long_ends(video, spans, expit(odds), scores, float(np.exp(self.lengths.centre)))

    def step_chances(self, space: PCA, video: Features) -> Floats:
        scanned = space.scan_once(video)
        scores = window_scores(scanned, space.blocks, self.ridge.weights, self.lengths)
        return self.calibration(_step_scores(scanned, scores, self.steady))


def window_scores(clip: Scanned, blocks: Blocks, weights: Floats, lengths: Lengths) -> Floats:
    costs = length_costs(clip.spans, len(clip.totals) - 1, lengths)
    return np.asarray(BASE + vote(clip, blocks, weights[None])[:, 0] - costs)


def _step_scores(clip: Scanned, scores: Floats, steady: bool) -> Floats:
    """The score of the best window that covers each step; for a steady action, of the piece about it."""
    steps = len(clip.totals) - 1
    if not steady:
        return best_covering(clip.spans, scores, steps)
    pieces = np.abs(clip.spans[:, 1] - clip.spans[:, 0] - min(PIECE, steps)) < 0.5
    return np.asarray(np.interp(np.arange(steps) + 0.5, clip.spans[pieces].mean(axis=1), scores[pieces]))
