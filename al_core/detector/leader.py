"""Chooses whose votes make a label's detections: the whole picture's, the groups' or the movers'."""

from collections.abc import Iterator, Sequence

import numpy as np

from al_core.arrays import Floats, read_only
from al_core.detector.pca import PCA
from al_core.detector.region_rows import LEVELS, poorly_framed
from al_core.detector.region_voter import RegionVoter
from al_core.detector.training_rows import inner_share
from al_core.detector.window_voter import HeldOut, WindowVoter
from al_core.examples import Example
from al_core.features.region_values import CAMERA
from al_core.features.step_values import STEP_TICKS
from al_core.ranking import roc_auc

Voter = WindowVoter | RegionVoter
Zone = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the picture."""

_EVERYWHERE = (0.0, 0.0, 1.0, 1.0)
_POOL_SAY = 4  # the pool's crowding counts as much as this many labelled videos'
_WORTH_TRYING, _EVEN = 0.6, 0.75  # shares of poorly framed steps
_USELESS = 0.68  # merits up to this are all alike
_MARGIN = 0.02
_LEAN = 0.1  # the most merit that a leaning is worth
_FEW_REPEATS = 0.2
_MOSTLY = 0.85  # a stretch with more of its steps in actions has too few others to compare
_LIKENESS = (0.25, 0.65)  # the mean cosine between groups that look different, and that look alike
_GOOD_ENOUGH, _NEARLY = 0.8, 0.1


def zone_box(zone: Zone | None) -> Floats:
    return read_only(np.array(zone or _EVERYWHERE, np.float32))


def train_leader(space: PCA, examples: Sequence[Example], zone: Floats) -> tuple[Voter, HeldOut]:
    """The voter whose held-out scores best tell the steps in an action from the rest, and those scores.

    While the examples are few, the choice leans on how often one crop frames what moves. The whole
    picture cannot keep to a zone, so a label with one is left to regions.
    """
    whole, held_out = WindowVoter.train(space, examples)
    framing, zoned = _poor_framing(space, examples), tuple(zone) != _EVERYWHERE
    # Whoever trimmed a video to its action has most likely framed it too.
    if framing < (_WORTH_TRYING if inner_share(examples) else _EVEN + _LEAN) and not zoned:
        return whole, held_out
    shown = int(held_out.positive.sum())
    trust = max(shown - 1, 0) / (shown + 3)

    def standing(scores: HeldOut, leaning: float) -> float:
        return trust * max(_merit(scores, examples), _USELESS) + (1 - trust / 2) * leaning

    leader: Voter = whole
    best = -np.inf if zoned else standing(held_out, _MARGIN)
    towards_regions = min(max(framing - _EVEN, -_LEAN), _LEAN)
    if trust + (1 - trust / 2) * towards_regions <= best:  # not even perfect regions would lead
        return whole, held_out
    for regions, scores in _region_voters(space, examples, zone):
        if (its_standing := standing(scores, towards_regions + _leaning(space, regions.level))) > best:
            leader, held_out, best = regions, scores, its_standing
    return leader, held_out


def placer(space: PCA, examples: Sequence[Example], zone: Floats, whole: HeldOut) -> RegionVoter | None:
    """Before a camera that stands, regions that do nearly as well as the whole picture."""
    streams = [example.features.steps.streams for example in examples if example.actions]
    moving = [stream[CAMERA].mean(dtype=np.float32) for stream in streams if CAMERA in stream]
    if not moving or np.mean(moving) > 0.15:
        return None
    voters = _region_voters(space, examples, zone)
    # Regions that find one labelled actor twice, by the head and by the feet, would split it in two.
    merits = {voter: _merit(scores, examples) for voter, scores in voters if scores.repeats <= _FEW_REPEATS}
    least = max(_GOOD_ENOUGH, _merit(whole, examples) - _NEARLY)
    return max((voter for voter in merits if merits[voter] >= least), key=merits.__getitem__, default=None)


def _region_voters(
    space: PCA, examples: Sequence[Example], zone: Floats
) -> Iterator[tuple[RegionVoter, HeldOut]]:
    for level in LEVELS if space.regions else ():
        if trained := RegionVoter.train(space, examples, level, zone):
            yield trained


def _poor_framing(space: PCA, examples: Sequence[Example]) -> float:
    if space.regions is None:
        return 0.0
    shown = [example.features for example in examples if example.actions][:20]
    shares = [steps.mean() for video in shown if len(steps := poorly_framed(video.steps))]
    return float((sum(shares) + _POOL_SAY * space.regions.crowding[0]) / (len(shares) + _POOL_SAY))


def _leaning(space: PCA, level: str) -> float:
    """Where all groups look alike, as in a crowd, what tells them apart is some mover within them."""
    assert space.regions is not None
    looks = space.regions.look_centre
    towards_movers = float(np.interp(looks @ looks, _LIKENESS, (-_LEAN, _LEAN))) if len(looks) else _LEAN / 2
    return min(towards_movers if level == "movers" else -towards_movers, 0)


def _merit(held_out: HeldOut, examples: Sequence[Example]) -> float:
    """The area under the ROC curve, over the watched steps.

    Half of it is taken within stretches, if any holds both kinds of step: few stretches, each scored by other
    weights, do not compare well.
    """
    during, within = [np.zeros(0, np.bool_)], []
    for (place, first), scores in held_out.steps.items():
        ticks = (first + np.arange(len(scores)) + 0.5) * STEP_TICKS
        during.append(np.zeros(len(ticks), np.bool_))
        for action in examples[place].actions:
            reach = max(action.end - action.start, STEP_TICKS) / 2
            during[-1] |= np.abs(ticks - (action.start + action.end) / 2) <= reach
        if 0 < during[-1].mean() < _MOSTLY:
            within.append(roc_auc(scores, during[-1]))
    positive = np.concatenate(during)
    if positive.all() or not positive.any():
        return 0.5
    across = roc_auc(np.concatenate(list(held_out.steps.values())), positive)
    return (across + float(np.mean(within))) / 2 if within else across
