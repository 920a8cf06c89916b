"""The strategies that the thesis compares its look-ahead with (section 4.3). Each takes one label."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from al_core.arrays import Bools, Floats, Ints, offsets
from al_core.detector.hough import HoughDetector
from al_core.detector.hough_tables import action_entries, bounds_of, numbered_together
from al_core.detector.mean_shift import modes, squared_bandwidth
from al_core.evaluation.simulation import Trial
from al_core.examples import Features, Volume
from al_core.features.vocabulary import VOCABULARY_SIZE
from al_core.selection.at_random import at_random
from al_core.selection.hough_hypotheses import NEGATIVE, Hypotheses
from al_core.selection.lookahead import HoughLookahead, lookahead
from al_core.selection.round import Pick, Round, Strategy
from al_core.selection.word_shard import WordShard


def _least(round_: Round, values: Floats, reason: str) -> list[Pick]:
    """`values` has one entry for each unlabelled clip."""
    clips = np.flatnonzero(round_.labels[0].unlabelled)[np.argsort(values, kind="stable")]
    return [Pick(int(clip), reason) for clip in clips[: round_.depth]]


def _histogram(words: Ints) -> Floats:
    return np.bincount(words.ravel(), minlength=2 * VOCABULARY_SIZE) / max(words.size, 1)


def active_classifier(round_: Round) -> list[Pick]:
    """The clip nearest the boundary of a chi-squared SVM on bags of words."""
    from sklearn.metrics.pairwise import additive_chi2_kernel
    from sklearn.svm import SVC

    def whole(clip: Features) -> Floats:
        return _histogram(numbered_together(clip.words, VOCABULARY_SIZE))

    label = round_.labels[0]
    positives = [
        _histogram(action_entries(e.features, action, VOCABULARY_SIZE)[0])
        for e in label.examples
        for action in e.actions
    ]
    negatives = [whole(e.features.between(*span)) for e in label.examples for span in e.negatives]
    if not positives or not negatives:
        return at_random(round_)
    known = np.array(positives + negatives)
    distances = additive_chi2_kernel(known)
    width = max(-distances.mean(), 1e-9)
    machine = SVC(kernel="precomputed", C=10, class_weight="balanced")
    machine.fit(np.exp(distances / width), np.arange(len(known)) < len(positives))
    unknown = np.array([whole(round_.pool.clips[clip]) for clip in np.flatnonzero(label.unlabelled).tolist()])
    margins = machine.decision_function(np.exp(additive_chi2_kernel(unknown, known) / width))
    return _least(round_, np.abs(margins), "The classifier is least sure of this clip.")


def active_entropy(round_: Round) -> list[Pick]:
    """The clip whose own votes have the most entropy (equation 3.4)."""
    label, method = round_.labels[0], HoughLookahead()
    detector = method.train(label.examples)
    zero, bounds = np.zeros(1, np.int64), np.full((1, 6), NEGATIVE)
    unchanged = Hypotheses(zero, bounds, zero, np.empty(0, np.int16), zero, np.empty((0, 4), np.int16))
    (pack,), _ = method.overlays(detector, unchanged, 1)
    certainties = [
        method.value(detector, pack, method.shard([round_.pool.clips[clip]]), np.ones(1, np.bool_))[0]
        for clip in np.flatnonzero(label.unlabelled).tolist()
    ]
    return _least(round_, np.array(certainties), "The votes on this clip agree the least.")


@dataclass(frozen=True)
class _GivenIntervals(HoughLookahead):
    """The look-ahead on intervals that do not come from the detector."""

    bounds: Callable[[int], Sequence[Ints]] = lambda _: ()

    def intervals(self, detector: HoughDetector, shard: WordShard, unlabelled: Bools, first: int) -> Ints:
        rows = [
            [clip, *bounds]
            for clip in np.flatnonzero(unlabelled).tolist()
            for bounds in (*self.bounds(first + clip), np.full(6, NEGATIVE))
        ]
        return np.array(rows, np.int64)


def _on_intervals(trial: Trial, volumes: Callable[[int], Sequence[Volume]]) -> Strategy:
    bounds = [[bounds_of(v, clip) for v in volumes(index)] for index, clip in enumerate(trial.pool.clips)]
    return partial(lookahead, method=_GivenIntervals(bounds=lambda clip: bounds[clip]))


def on_true_intervals(trial: Trial) -> Strategy:
    """Active GT-Ints. It reads the truth, so only a simulation can have it."""
    return _on_intervals(trial, trial.true_actions)


def on_dense_intervals(trial: Trial) -> Strategy:
    """Active MS-Ints: the intervals are the densest mean-shift clusters of the interest points."""
    return _on_intervals(trial, lambda clip: _dense_volumes(trial.pool.clips[clip]))


def _dense_volumes(clip: Features) -> list[Volume]:
    points = clip.points
    tick_starts = offsets(np.bincount(points[:, 2], minlength=clip.length))
    size = np.array([clip.width, clip.height, clip.length])
    centres = modes(np.ascontiguousarray(points.T), tick_starts, size, squared_bandwidth(clip.length))[:, :3]
    if not len(centres):
        return []
    nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
    volumes = []
    for cluster in np.unique(nearest)[: HoughLookahead().settings.intervals]:
        left, top, start = points[nearest == cluster].min(axis=0).tolist()
        right, bottom, end = (points[nearest == cluster].max(axis=0) + 1).tolist()
        volumes.append(Volume(start, end, (left, top, right, bottom)))
    return volumes
