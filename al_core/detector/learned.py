"""The default detector: steps vote for windows, with weights learned from the labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from al_core.arrays import Bools, Floats, kernel
from al_core.detector.boxes import BoxRule
from al_core.detector.calibration import Calibration, held_out_scores
from al_core.detector.step_space import StepSpace
from al_core.detector.vote_weights import BASE, VoteWeights, learn
from al_core.detector.windows import candidate_spans, vote
from al_core.examples import Example, Features, Found, Volume
from al_core.features.step_values import STEP_TICKS

_SAME_ACTION = 0.4  # a window is dropped if better ones cover more of it than this
_AGREEING = 0.5  # windows that overlap a peak this much help to place its ends
_SHARPNESS = 0.04  # one that scores this much less has 1/e of the say
_STEPS_PER_CANDIDATE = 8


@dataclass(frozen=True, eq=False)
class LearnedDetector:
    space: StepSpace
    model: VoteWeights
    calibration: Calibration
    boxes: BoxRule | None
    held_out: Floats
    """Each watched clip's score when it is left out of training."""
    positive: Bools
    """Whether each of those shows the action."""

    @staticmethod
    def train(space: StepSpace, examples: Sequence[Example]) -> "LearnedDetector":
        model, lessons = learn(space, examples)
        held_out = held_out_scores(model, lessons, space.blocks)
        positive = np.array([lesson.positive for lesson in lessons], np.bool_)
        calibration = Calibration.fit(held_out, positive)
        return LearnedDetector(space, model, calibration, BoxRule.fit(examples), held_out, positive)

    @property
    def held_out_chances(self) -> Floats:
        """Each watched clip's chance when it is left out of training."""
        return self.calibration(self.held_out)

    def detect(self, video: Features) -> list[Found]:
        """The best candidates in a video of any length, best first."""
        spans, best = best_spans(video, self._window_scores(video))
        return [
            Found(Volume(start, end, self.boxes(video, start, end) if self.boxes else None), chance)
            for (start, end), chance in zip(spans, self.calibration(best).tolist(), strict=True)
        ]

    def step_scores(self, video: Features) -> Floats:
        """(steps,): the score of the best window that covers each step."""
        steps = len(video.steps)
        return self.calibration(_best_covering(candidate_spans(steps), self._window_scores(video), steps))

    def _window_scores(self, video: Features) -> Floats:
        scanned = self.space.scan_once(video)
        return BASE + vote(scanned, self.space.blocks, self.model.weights, self.model.lengths)


@kernel
def _best_covering(spans: Floats, scores: Floats, steps: int) -> Floats:
    best = np.full(steps, -np.inf)
    for window in range(len(spans)):
        for step in range(round(spans[window, 0]), round(spans[window, 1])):
            best[step] = max(best[step], scores[window])
    return best


def best_spans(video: Features, scores: Floats) -> tuple[list[tuple[int, int]], Floats]:
    """From a score for each of the video's candidate spans: the peaks in ticks, and their scores."""
    steps = len(video.steps)
    peaks = _peaks(candidate_spans(steps), scores, steps, 3 + steps // _STEPS_PER_CANDIDATE)
    spans = [
        (
            min(round(first * STEP_TICKS), video.length - 1),
            video.length if last > steps - 0.1 else min(round(last * STEP_TICKS), video.length),
        )
        for first, last in peaks[:, :2].tolist()
    ]
    return spans, peaks[:, 2]


@kernel
def _peaks(spans: Floats, scores: Floats, steps: int, most: int) -> Floats:
    """(k, 3): start, end and score of the best windows that do not repeat a better one."""
    by_start = np.argsort(spans[:, 0], kind="mergesort")
    starts = spans[by_start, 0]
    taken, reported = np.zeros(steps, np.bool_), np.zeros(steps, np.bool_)
    peaks = np.empty((most, 3))
    count = 0
    for peak in np.argsort(-scores, kind="mergesort"):
        start, end = spans[peak]
        if taken[round(start) : round(end)].mean() > _SAME_ACTION:
            continue
        taken[round(start) : round(end)] = True
        say = first = last = 0.0
        for other in by_start[np.searchsorted(starts, 2 * start - end) : np.searchsorted(starts, end)]:
            shared = min(end, spans[other, 1]) - max(start, spans[other, 0])
            either = max(end, spans[other, 1]) - min(start, spans[other, 0])
            if shared >= _AGREEING * either and scores[other] <= scores[peak]:
                weight = np.exp((scores[other] - scores[peak]) / _SHARPNESS)
                say, first, last = (
                    say + weight,
                    first + weight * spans[other, 0],
                    last + weight * spans[other, 1],
                )
        placed = reported[round(first / say) : round(last / say)]
        if placed.mean() > _SAME_ACTION:  # placing its ends has drawn it towards a better one
            continue
        placed[:] = True
        peaks[count, 0], peaks[count, 1], peaks[count, 2] = first / say, last / say, scores[peak]
        count += 1
        if count == most:
            break
    return peaks[:count]
