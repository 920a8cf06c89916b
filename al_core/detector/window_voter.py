"""The whole picture's votes: its steps vote for windows, by where in or beside each they lie."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from al_core.arrays import Bools, Floats, read_only
from al_core.detector import constants
from al_core.detector.calibration import Calibration
from al_core.detector.pca import PCA
from al_core.detector.peaks import best_covering, best_spans, most_candidates, to_ticks
from al_core.detector.region_rows import RegionRows
from al_core.detector.ridge import BASE, Ridge, TrainingRows
from al_core.detector.training_rows import PIECE, is_steady, training_windows, usual_length
from al_core.detector.tubes import find_tubes
from al_core.detector.windows import Blocks, Lengths, Scanned, candidate_spans, length_costs, vote
from al_core.examples import Example, Features
from al_core.features.step_values import STEP_TICKS

_VERY_LONG = 4  # times the usual length
_SURE = 0.3
_FAINT = 0.15  # a score that says little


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
        """The best candidates in ticks, best first, and their chances."""
        scanned = space.scan_once(video)
        scores = window_scores(scanned, space.blocks, self.ridge.weights, self.lengths)
        if not self.steady:
            spans, best = best_spans(video, scores, bool(np.isfinite(self.lengths.most)))
            return _with_long_ends(video, spans, self.calibration(best), scores, self.lengths)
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

    def step_chances(self, space: PCA, video: Features) -> Floats:
        scanned = space.scan_once(video)
        scores = window_scores(scanned, space.blocks, self.ridge.weights, self.lengths)
        return self.calibration(_step_scores(scanned, scores, self.steady))


def window_scores(clip: Scanned, blocks: Blocks, weights: Floats, lengths: Lengths) -> Floats:
    costs = length_costs(clip.spans, len(clip.totals) - 1, lengths)
    return np.asarray(BASE + vote(clip, blocks, weights[None])[:, 0] - costs)


def _with_long_ends(
    video: Features, spans: list[tuple[int, int]], chances: Floats, scores: Floats, lengths: Lengths
) -> tuple[list[tuple[int, int]], Floats]:
    """Long windows are far apart, so a very long find takes its ends from windows of the usual length."""
    steps, usual = len(video.steps), np.exp(lengths.centre)
    shortest = max(_VERY_LONG * usual, _VERY_LONG * PIECE) * STEP_TICKS
    long = [at for at, (start, end) in enumerate(spans) if end - start > shortest and chances[at] > _SURE]
    if not long or np.isinf(lengths.most):
        return spans, chances
    windows = candidate_spans(steps)
    sizes = windows[:, 1] - windows[:, 0]
    brief = np.abs(sizes - sizes[np.abs(sizes - usual).argmin()]) < 0.5
    levels = np.interp(np.arange(steps) + 0.5, windows[brief].mean(axis=1), scores[brief])
    placed, kept = np.array(spans), np.ones(len(spans), np.bool_)
    for at in (at for at in long if kept[at]):
        first, last = placed[at] // STEP_TICKS
        inside, middle, reach = np.median(levels[first:last]), (first + last) // 2, last - first
        if inside < 2 * _FAINT:  # only the whole of it looks like the action
            continue
        origin = max(middle - reach, 0)
        totals = np.r_[0, np.cumsum(levels[origin : middle + reach] - (inside + _FAINT) / 2)]
        first, last = (
            origin + totals[: middle - origin + 1].argmin(),
            middle + 1 + totals[middle - origin + 1 :].argmax(),
        )
        placed[at] = start, end = to_ticks(video, float(first), float(last))
        within = (placed.mean(axis=1) > start) & (placed.mean(axis=1) < end)
        kept &= ~within | (np.arange(len(spans)) == at)
    return [(start, end) for start, end in placed[kept].tolist()], chances[kept]


def _step_scores(clip: Scanned, scores: Floats, steady: bool) -> Floats:
    """The score of the best window that covers each step; for a steady action, of the piece about it."""
    steps = len(clip.totals) - 1
    if not steady:
        return best_covering(clip.spans, scores, steps)
    pieces = np.abs(clip.spans[:, 1] - clip.spans[:, 0] - min(PIECE, steps)) < 0.5
    return np.asarray(np.interp(np.arange(steps) + 0.5, clip.spans[pieces].mean(axis=1), scores[pieces]))
