"""The default detector: regions vote, with learned weights, for where and when the action is.

The whole picture is one region, groups are others and single movers the smallest. Each kind has its own
weights, and `leader` says which kind's votes make the detections.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy.special import expit

from al_core.arrays import Floats, Ints
from al_core.boxes import around, holds, hull, middles, shared_areas, sizes
from al_core.detector.bags import steps_of
from al_core.detector.boxes import BoxRule
from al_core.detector.ends import Ends
from al_core.detector.exclusive import one_at_a_time
from al_core.detector.leader import Voter, Zone, placer, train_leader, zone_box
from al_core.detector.pca import PCA
from al_core.detector.peaks import to_ticks
from al_core.detector.region_voter import RegionVoter, Tube
from al_core.detector.window_voter import WindowVoter
from al_core.examples import Example, Features, Found, Volume
from al_core.features.step_values import STEP_TICKS

_MOST_STRETCHES = 500  # watched stretches with the action, and as many without
_WORTH_PLACING, _AN_ACTOR = 0.2, 0.5  # chances
_MARGIN = 1.2
_NO_REGION = 1e-4  # the chance for a video in which nothing moves


@dataclass(frozen=True, eq=False)
class LearnedDetector:
    """The parts that only `detect` needs are made when it first needs them."""

    space: PCA
    voter: Voter
    zone: Floats
    ends: Callable[[], Ends]
    boxes: Callable[[], BoxRule | None]
    placer: Callable[[], RegionVoter | None]
    """Where the whole picture leads: regions that can tell its actors apart."""
    memo: dict[str, Any] = field(default_factory=dict)
    """For results that last as long as the detector."""
    rivals: tuple["LearnedDetector", ...] = ()
    """Those of the labels that exclude this one."""

    @staticmethod
    def train(space: PCA, examples: Sequence[Example], zone: Zone | None = None) -> "LearnedDetector":
        examples, box = _at_most(examples), zone_box(zone)
        voter, held_out = train_leader(space, examples, box)
        whole = isinstance(voter, WindowVoter)
        return LearnedDetector(
            space,
            voter,
            box,
            cache(lambda: Ends.fit(examples)),
            cache(lambda: BoxRule.fit(examples) if whole else None),
            cache(lambda: placer(space, examples, box, held_out) if whole else None),
        )

    def detect(self, video: Features, actors: bool = True, least: float = 0.0) -> list[Found]:
        """The candidates in a video of any length, best first, down to the `least` chance.

        Without `actors` it is quicker, but where the whole picture leads, two actors at once are one.
        """
        if self.rivals:
            found = one_at_a_time([one._remembered(video, actors, least) for one in (self, *self.rivals)])[0]
        else:
            found = self._candidates(video, actors, least)
        return found if found or least else [Found(Volume(0, video.length), _NO_REGION)]

    def _remembered(self, video: Features, actors: bool, least: float) -> list[Found]:
        """Each of a set of exclusive labels asks for the candidates of all."""
        known = self.memo.setdefault("candidates", WeakKeyDictionary()).setdefault(video, {})
        if (actors, least) not in known:
            known[actors, least] = self._candidates(video, actors, least)
        return list(known[actors, least])

    def _candidates(self, video: Features, actors: bool, least: float) -> list[Found]:
        if isinstance(self.voter, RegionVoter):
            return self._tubes(video, self.voter, least)
        spans, chances = self.voter.spans(self.space, video)
        pairs = zip(spans, chances.tolist(), strict=True)
        found = [self._in_whole(video, span, chance) for span, chance in pairs if chance >= least]
        if actors and found and found[0].score >= _WORTH_PLACING and (regions := self.placer()):
            found = _by_actor(found, self._tubes(video, regions, _AN_ACTOR))
        return sorted((one for one in found if one.score >= least), key=lambda one: -one.score)

    def step_scores(self, video: Features) -> Floats:
        """(steps,): the chance that the action is under way."""
        if isinstance(self.voter, WindowVoter):
            return self.voter.step_chances(self.space, video)
        return np.asarray(expit(self.voter.step_scores(self.space.region_rows(video, self.voter.level))))

    def _tubes(self, video: Features, voter: RegionVoter, least: float) -> list[Found]:
        tubes = voter.tubes(self.space.region_rows(video, voter.level), least)
        return [self._in_tube(video, tube, float(voter.calibration(np.array(tube.score)))) for tube in tubes]

    def _in_tube(self, video: Features, tube: Tube, chance: float) -> Found:
        span = to_ticks(video, tube.steps[0], tube.steps[-1] + 1)
        start, end = self.ends()(video, *span, tube.boxes[[0, -1]])
        corners = hull(tube.boxes) * ([video.width, video.height] * 2)
        left, top, right, bottom = np.r_[np.floor(corners[:2]), np.ceil(corners[2:])].astype(int).tolist()
        return Found(
            Volume(start, end, (left, top, right, bottom)), chance, _path(video, tube.steps, tube.boxes)
        )

    def _in_whole(self, video: Features, span: tuple[int, int], chance: float) -> Found:
        start, end = self.ends()(video, *span, None)
        if not len(video.steps):
            return Found(Volume(start, end), chance)
        steps = np.array(steps_of(start, end, len(video.steps)))
        extents = video.steps.extents[steps]
        if not holds(self.zone, middles(extents).mean(axis=0)):
            chance *= _NO_REGION
        if rule := self.boxes():
            return Found(Volume(start, end, rule(video, start, end)), chance)
        return Found(Volume(start, end), chance, _path(video, steps, extents))


def _path(video: Features, steps: Ints, boxes: Floats) -> tuple[tuple[float, ...], ...]:
    ticks = np.minimum((steps + 0.5) * STEP_TICKS, video.length - 1)
    return tuple(map(tuple, np.column_stack([ticks, boxes * ([video.width, video.height] * 2)]).tolist()))


def _by_actor(found: Sequence[Found], tubes: Sequence[Found]) -> list[Found]:
    """A detection follows the one actor who does it, or gives way to several who do it at once."""
    placed, waiting = [], list(tubes)
    for whole in found:
        during = [tube for tube in waiting if whole.score >= _WORTH_PLACING and _together(whole, tube)]
        at_once = [tube for tube in during if _together(during[0], tube)]
        waiting = [tube for tube in waiting if tube not in at_once]
        actors = [tube for at, tube in enumerate(at_once) if not any(_touch(tube, o) for o in at_once[:at])]
        if len(actors) == 1:
            placed.append(replace(whole, path=actors[0].path))
        else:
            placed += actors or [whole]
    return placed


def _touch(one: Found, other: Found) -> bool:
    """Regions that mostly touch are parts of one large actor."""
    ticks = np.array([point[0] for point in one.path])
    ours, theirs = one.boxes_at(ticks), other.boxes_at(ticks)
    return bool((shared_areas(around(middles(ours), _MARGIN * sizes(ours)), theirs) > 0).mean() >= 0.5)


def _together(one: Found, other: Found) -> bool:
    first, second = one.volume, other.volume
    shared = min(first.end, second.end) - max(first.start, second.start)
    return shared >= 0.4 * min(first.end - first.start, second.end - second.start)


def _at_most(examples: Sequence[Example]) -> Sequence[Example]:
    """An even sample of the watched stretches, so that training costs no more however many there are."""
    if sum(len(example.watched) for example in examples) <= _MOST_STRETCHES:
        return examples
    kinds: tuple[list[tuple[int, tuple[int, int]]], ...] = [], []
    for place, example in enumerate(examples):
        negatives = set(example.negatives)
        for span in example.watched:
            kinds[span in negatives].append((place, span))
    kept: dict[int, list[tuple[int, int]]] = {}
    for kind in kinds:
        for at in np.unique(np.linspace(0, len(kind) - 1, min(len(kind), _MOST_STRETCHES)).astype(int)):
            kept.setdefault(kind[at][0], []).append(kind[at][1])
    return [examples[place].only(sorted(spans)) for place, spans in sorted(kept.items())]
