"""From a score for every candidate window to the spans that are reported."""

import numpy as np

from al_core.arrays import Floats, kernel
from al_core.detector.windows import candidate_spans
from al_core.examples import Features
from al_core.features.step_values import STEP_TICKS

SHARPNESS = 0.04
"""In placing a peak's ends, a window that scores this much less has 1/e of the say."""

_SAME_ACTION = 0.4  # a window is dropped if better ones cover more of it than this
_HELD = 0.3  # where long windows compete, one is dropped if it holds this much of a better one
_AGREEING = 0.5  # windows that overlap a peak this much help to place its ends
_STEPS_PER_CANDIDATE = 8
_BRIEF = 8  # steps
_VERY_LONG = 4  # times the usual length
_SURE = 0.3
_FAINT = 0.15  # a score that says little


def most_candidates(steps: int) -> int:
    return 3 + steps // _STEPS_PER_CANDIDATE


def to_ticks(video: Features, first: float, last: float) -> tuple[int, int]:
    """The last step stands for whatever is left of the video."""
    end = video.length if last > len(video.steps) - 0.1 else min(round(last * STEP_TICKS), video.length)
    return min(round(first * STEP_TICKS), video.length - 1), end


def best_spans(
    video: Features, scores: Floats, any_length: bool = False
) -> tuple[list[tuple[int, int]], Floats]:
    """From a score for each of the video's candidate spans: the peaks in ticks, and their scores."""
    steps = len(video.steps)
    peaks = _peaks(candidate_spans(steps), scores, steps, most_candidates(steps), any_length)
    return [to_ticks(video, first, last) for first, last in peaks[:, :2].tolist()], peaks[:, 2]


def with_long_ends(
    video: Features, spans: list[tuple[int, int]], chances: Floats, scores: Floats, usual: float
) -> tuple[list[tuple[int, int]], Floats]:
    """Long windows are far apart, so a very long find takes its ends from windows of the usual length."""
    steps = len(video.steps)
    shortest = _VERY_LONG * max(usual, _BRIEF) * STEP_TICKS
    long = [at for at, (start, end) in enumerate(spans) if end - start > shortest and chances[at] > _SURE]
    if not long:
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


@kernel
def best_covering(spans: Floats, scores: Floats, steps: int) -> Floats:
    best = np.full(steps, -np.inf)
    for window in range(len(spans)):
        for step in range(round(spans[window, 0]), round(spans[window, 1])):
            best[step] = max(best[step], scores[window])
    return best


@kernel
def _holds_one(peaks: Floats, start: float, end: float) -> bool:
    for first, last, _ in peaks:  # noqa: SIM110 - Numba has no `any` over a generator
        if min(end, last) - max(start, first) > _HELD * (last - first):
            return True
    return False


@kernel
def _peaks(spans: Floats, scores: Floats, steps: int, most: int, any_length: bool) -> Floats:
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
        if any_length and _holds_one(peaks[:count], start, end):
            continue
        taken[round(start) : round(end)] = True
        say = first = last = 0.0
        for other in by_start[np.searchsorted(starts, 2 * start - end) : np.searchsorted(starts, end)]:
            shared = min(end, spans[other, 1]) - max(start, spans[other, 0])
            either = max(end, spans[other, 1]) - min(start, spans[other, 0])
            if shared >= _AGREEING * either and scores[other] <= scores[peak]:
                weight = np.exp((scores[other] - scores[peak]) / SHARPNESS)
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
