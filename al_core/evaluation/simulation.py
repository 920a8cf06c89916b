"""Plays a simulated annotator through a strategy, and tests the detector as its labels come in."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from al_core.arrays import Floats
from al_core.evaluation.labelled_set import LabelledVideo, split_by_group, stitched
from al_core.evaluation.measures import Judge, measure
from al_core.examples import Example, Volume
from al_core.features.working_scale import TICKS_PER_SECOND
from al_core.selection.pool import InlineWorkers, Pool
from al_core.selection.round import LabelState, Round, Strategy

_TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND


@dataclass(frozen=True)
class Scenario:
    checkpoints: tuple[float, ...] = (0, 5, 10, 20, 40, 80)
    """After how many picked clips the detector is tested. The first labels are not counted."""
    first: int = 2
    """Each run starts from this many positive clips and as many negative ones; 0 is a cold start."""
    batch: int = 1
    positive_share: float | None = None
    stitch: int = 1
    noise: float = 0.0
    """The chance that the annotator misses what is in a clip, or marks an action in one that has none."""
    in_minutes: bool = False
    """The checkpoints are minutes watched instead, and those of the first labels do count."""
    together: bool = False
    """One viewing answers for all the labels."""
    boxes: bool = True
    """Whether the annotator draws the boxes that the set has."""


@dataclass(frozen=True)
class Method:
    strategy: Callable[["Trial"], Strategy]
    train: Callable[[Pool, LabelState], Judge]
    batch: int | None = None
    checkpoints: tuple[float, ...] | None = None
    """These two, if given, replace the scenario's."""


@dataclass(frozen=True)
class Measurement:
    checkpoint: float | None
    """None once the whole pool is labelled."""
    clips: int
    minutes: float
    positives: int
    """Of those clips, the ones that truly show the action."""
    metrics: dict[str, float | None]


@dataclass(frozen=True)
class Curve:
    method: str
    label: str
    seed: int
    pool_clips: int
    pool_positives: int
    measurements: list[Measurement]


class Trial:
    """Some labels and a seed: the split, the first labels and the annotator, the same for every method."""

    def __init__(
        self,
        videos: Sequence[LabelledVideo],
        labels: Sequence[str],
        seed: int,
        scenario: Scenario,
        meanings: Mapping[str, Floats] | None = None,
    ) -> None:
        self.labels, self._seed, self._scenario, self.meanings = labels, seed, scenario, meanings or {}
        rng = self._rng(0)
        if scenario.stitch > 1:
            videos = stitched(videos, scenario.stitch, rng)
        split = split_by_group(videos, labels, scenario.first, scenario.positive_share, rng)
        self.test = split.test
        self._clips = [(video, span) for video in split.pool for span in video.clips]
        self.pool = Pool([video.features.between(*span) for video, span in self._clips], InlineWorkers())
        self._truth = {
            label: [
                tuple(a for a in video.actions.get(label, ()) if a.start < end and start < a.end)
                for video, (start, end) in self._clips
            ]
            for label in labels
        }
        self.first = self._first_clips()
        self._ceilings: dict[object, dict[str, Measurement]] = {}
        self._answers = {label: self._as_answered(self._truth[label], rng) for label in labels}

    def _rng(self, use: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, zlib.crc32("\n".join(self.labels).encode()), use])

    def _first_clips(self) -> list[int]:
        """From different videos. Negatives come from videos without the action, while there are any."""
        first: list[int] = []
        for label, truth in self._truth.items():
            for positive in (True, False):
                by_video: dict[LabelledVideo, int] = {}
                for clip, (video, _) in enumerate(self._clips):
                    if bool(truth[clip]) == positive:
                        by_video.setdefault(video, clip)
                lacking = self._scenario.first - sum(bool(truth[clip]) == positive for clip in first)
                clips = [by_video[video] for video in sorted(by_video, key=lambda v: label in v.actions)]
                first += [clip for clip in clips if clip not in first][: max(lacking, 0)]
        return first

    def _as_answered(
        self, truth: list[tuple[Volume, ...]], rng: np.random.Generator
    ) -> list[tuple[Volume, ...]]:
        answers = [
            tuple(a if self._scenario.boxes else replace(a, box=None) for a in shown) for shown in truth
        ]
        usual = int(np.median([a.end - a.start for actions in truth for a in actions] or [TICKS_PER_SECOND]))
        for clip in np.flatnonzero(rng.random(len(answers)) < self._scenario.noise):
            start, end = self._clips[clip][1]
            at = int(rng.integers(start, max(end - usual, start) + 1))
            if clip not in self.first:
                answers[clip] = () if answers[clip] else (Volume(at, min(at + usual, end)),)
        return answers

    def true_actions(self, clip: int) -> list[Volume]:
        """Of all labels, cut to the clip, and counted from its start. Only an upper bound may look."""
        start, end = self._clips[clip][1]
        actions = (action for truth in self._truth.values() for action in truth[clip])
        return [Volume(max(a.start, start) - start, min(a.end, end) - start, a.box) for a in actions]

    def states(self, labelled: Sequence[int]) -> list[LabelState]:
        by_video: dict[LabelledVideo, list[int]] = {}
        for clip in labelled:
            by_video.setdefault(self._clips[clip][0], []).append(clip)
        unlabelled = ~np.isin(np.arange(len(self._clips)), labelled)

        def state(label: str) -> LabelState:
            examples = [
                Example(
                    video.features,
                    tuple(sorted(self._clips[clip][1] for clip in clips)),
                    tuple(dict.fromkeys(action for clip in clips for action in self._answers[label][clip])),
                )
                for video, clips in by_video.items()
            ]
            return LabelState(label, examples, unlabelled, lambda: self.meanings.get(label))

        return [state(label) for label in self.labels]

    def _minutes(self, picked: Sequence[int]) -> float:
        counted = [*self.first, *picked] if self._scenario.in_minutes else picked
        return sum(self.pool.clips[clip].length for clip in counted) / _TICKS_PER_MINUTE

    def _measure(self, method: Method, picked: Sequence[int], at: float | None) -> dict[str, Measurement]:
        return {
            label.name: Measurement(
                at,
                len(picked),
                self._minutes(picked),
                sum(bool(self._truth[label.name][clip]) for clip in picked),
                measure(method.train(self.pool, label), self.test, label.name),
            )
            for label in self.states([*self.first, *picked])
        }

    def picks(self, method: Method) -> Iterator[int]:
        """The clips in the order that they are labelled."""
        strategy, rng = method.strategy(self), self._rng(1)
        nobody = np.zeros(len(self._clips), np.bool_)
        labelled = list(self.first)
        while len(labelled) < len(self._clips):
            batch = method.batch or self._scenario.batch
            for pick in strategy(Round(self.pool, self.states(labelled), nobody, batch, rng)):
                labelled.append(pick.clip)
                yield pick.clip

    def play(self, name: str, method: Method, whole_pool: bool = True) -> list[Curve]:
        """A curve for each label. A checkpoint beyond the size of the pool is measured with all of it."""
        picks, measured = self.picks(method), []
        picked: list[int] = []
        for checkpoint in method.checkpoints or self._scenario.checkpoints:
            while self._short_of(checkpoint, picked) and (clip := next(picks, None)) is not None:
                picked.append(clip)
            measured.append(self._measure(method, picked, checkpoint))
        if whole_pool:
            if method.train not in self._ceilings:
                rest = [clip for clip in range(len(self._clips)) if clip not in self.first]
                self._ceilings[method.train] = self._measure(method, rest, None)
            measured.append(self._ceilings[method.train])
        return [
            Curve(name, label, self._seed, len(truth), sum(map(bool, truth)), [at[label] for at in measured])
            for label, truth in self._truth.items()
        ]

    def _short_of(self, checkpoint: float, picked: Sequence[int]) -> bool:
        """In minutes, it stops at the number of clips that comes nearest."""
        if not self._scenario.in_minutes:
            return len(picked) < checkpoint
        half_a_clip = self.pool.clips[picked[-1] if picked else 0].length / _TICKS_PER_MINUTE / 2
        return self._minutes(picked) + half_a_clip < checkpoint
