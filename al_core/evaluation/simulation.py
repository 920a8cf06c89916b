"""Plays a simulated annotator through a strategy, and tests the detector as its labels come in."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from al_core.arrays import Floats
from al_core.evaluation.detection_metrics import average_precision, temporal_ap, thesis_overlap
from al_core.evaluation.labelled_set import LabelledVideo, split_by_group, stitched
from al_core.examples import Example, Features, Found, Volume
from al_core.features.working_scale import TICKS_PER_SECOND
from al_core.selection.pool import InlineWorkers, Pool
from al_core.selection.round import LabelState, Round, Strategy


@dataclass(frozen=True)
class Scenario:
    checkpoints: tuple[int, ...] = (0, 5, 10, 20, 40, 80)
    """After how many picked clips the detector is tested. The first labels are not counted."""
    first: int = 2
    """Each run starts from this many positive clips and as many negative ones; 0 is a cold start."""
    batch: int = 1
    positive_share: float | None = None
    stitch: int = 1
    noise: float = 0.0
    """The chance that the annotator misses what is in a clip, or marks an action in one that has none."""


@dataclass(frozen=True)
class Judge:
    """A trained detector, as a simulation sees it."""

    detect: Callable[[Features], list[Found]]
    clip_score: Callable[[Features], float] | None = None
    """If not given, a video's score is that of its best detection."""
    estimated_ap: float | None = None
    advises_stopping: bool = False


@dataclass(frozen=True)
class Method:
    strategy: Callable[["Trial"], Strategy]
    train: Callable[[Pool, LabelState], Judge]
    batch: int | None = None
    checkpoints: tuple[int, ...] | None = None
    """These two, if given, replace the scenario's."""


@dataclass(frozen=True)
class Measurement:
    clips: int | None
    """Picked so far; None once the whole pool is labelled."""
    minutes: float
    """Watched, not counting the first labels."""
    positives: int
    """Picked clips that truly show the action."""
    clip_ap: float
    temporal_ap_30: float
    temporal_ap_50: float
    overlap: float
    estimated_ap: float | None
    advises_stopping: bool


@dataclass(frozen=True)
class Curve:
    method: str
    label: str
    seed: int
    pool_clips: int
    pool_positives: int
    measurements: list[Measurement]


class Trial:
    """One label and one seed: the split, the first labels and the annotator, the same for every method."""

    def __init__(
        self,
        videos: Sequence[LabelledVideo],
        label: str,
        seed: int,
        scenario: Scenario,
        meaning: Floats | None = None,
    ) -> None:
        self.label, self._seed, self._scenario, self.meaning = label, seed, scenario, meaning
        rng = self._rng(0)
        if scenario.stitch > 1:
            videos = stitched(videos, scenario.stitch, rng)
        split = split_by_group(videos, label, scenario.first, scenario.positive_share, rng)
        self._test = split.test
        self._clips = [(video, span) for video in split.pool for span in video.clips]
        self.pool = Pool([video.features.between(*span) for video, span in self._clips], InlineWorkers())
        self._truth = [
            tuple(a for a in video.actions.get(label, ()) if a.start < end and start < a.end)
            for video, (start, end) in self._clips
        ]
        self.first = self._first_clips(split.pool)
        self._ceilings: dict[object, Measurement] = {}
        self._answers = self._with_mistakes(rng)

    def _rng(self, use: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, zlib.crc32(self.label.encode()), use])

    def _first_clips(self, videos: Sequence[LabelledVideo]) -> list[int]:
        shown: dict[LabelledVideo, int] = {}
        for clip, (video, _) in enumerate(self._clips):
            if bool(self._truth[clip]) == (self.label in video.actions):
                shown.setdefault(video, clip)
        kinds = [[shown[v] for v in videos if (self.label in v.actions) == kind] for kind in (True, False)]
        return [clip for clips in kinds for clip in clips[: self._scenario.first]]

    def _with_mistakes(self, rng: np.random.Generator) -> list[tuple[Volume, ...]]:
        answers = list(self._truth)
        usual = int(np.median([a.end - a.start for actions in self._truth for a in actions]))
        for clip in np.flatnonzero(rng.random(len(answers)) < self._scenario.noise):
            start, end = self._clips[clip][1]
            at = int(rng.integers(start, max(end - usual, start) + 1))
            if clip not in self.first:
                answers[clip] = () if answers[clip] else (Volume(at, min(at + usual, end)),)
        return answers

    def true_actions(self, clip: int) -> list[Volume]:
        """Cut to the clip, and counted from its start. Only the thesis's upper bound may look."""
        start, end = self._clips[clip][1]
        return [
            Volume(max(a.start, start) - start, min(a.end, end) - start, a.box) for a in self._truth[clip]
        ]

    def state(self, labelled: Sequence[int]) -> LabelState:
        by_video: dict[LabelledVideo, list[int]] = {}
        for clip in labelled:
            by_video.setdefault(self._clips[clip][0], []).append(clip)
        examples = [
            Example(
                video.features,
                tuple(sorted(self._clips[clip][1] for clip in clips)),
                tuple(dict.fromkeys(action for clip in clips for action in self._answers[clip])),
            )
            for video, clips in by_video.items()
        ]
        unlabelled = ~np.isin(np.arange(len(self._clips)), labelled)
        return LabelState(self.label, examples, unlabelled, lambda: self.meaning)

    def _measure(self, method: Method, picked: Sequence[int], clips: int | None) -> Measurement:
        judge = method.train(self.pool, self.state([*self.first, *picked]))
        truth = [video.actions.get(self.label, ()) for video in self._test]
        found = [judge.detect(video.features) for video in self._test]
        scores = [
            judge.clip_score(video.features) if judge.clip_score else max((d.score for d in best), default=0)
            for video, best in zip(self._test, found, strict=True)
        ]
        shows = np.array([bool(actions) for actions in truth])
        return Measurement(
            clips,
            sum(self.pool.clips[clip].length for clip in picked) / TICKS_PER_SECOND / 60,
            sum(bool(self._truth[clip]) for clip in picked),
            average_precision(np.array(scores), shows, int(shows.sum())),
            temporal_ap(found, truth, 0.3),
            temporal_ap(found, truth, 0.5),
            thesis_overlap(found, truth),
            judge.estimated_ap,
            judge.advises_stopping,
        )

    def picks(self, method: Method) -> Iterator[tuple[int, bool]]:
        """The clips in the order that they are labelled, and whether each truly shows the action."""
        strategy, rng = method.strategy(self), self._rng(1)
        nobody = np.zeros(len(self._clips), np.bool_)
        labelled = list(self.first)
        while len(labelled) < len(self._clips):
            for pick in strategy(
                Round(self.pool, [self.state(labelled)], nobody, method.batch or self._scenario.batch, rng)
            ):
                labelled.append(pick.clip)
                yield pick.clip, bool(self._truth[pick.clip])

    def play(self, name: str, method: Method) -> Curve:
        """A checkpoint beyond the size of the pool is measured with all of it."""
        checkpoints = method.checkpoints or self._scenario.checkpoints
        picked = [clip for clip, _ in islice(self.picks(method), max(checkpoints))]
        measurements = [self._measure(method, picked[:count], count) for count in checkpoints]
        if method.train not in self._ceilings:
            rest = [clip for clip in range(len(self._clips)) if clip not in self.first]
            self._ceilings[method.train] = self._measure(method, rest, None)
        measurements.append(self._ceilings[method.train])
        return Curve(
            name, self.label, self._seed, len(self._clips), sum(map(bool, self._truth)), measurements
        )
