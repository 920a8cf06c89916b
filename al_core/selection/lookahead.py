"""Strategy `lookahead`: Bandla's thesis (2013), section 3.4."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from al_core.arrays import Bools, Floats, Ints, read_only
from al_core.detector.hough import HoughDetector, HoughSettings
from al_core.detector.word_ranking import word_order
from al_core.examples import Example, Features
from al_core.selection.fan_out import look_ahead
from al_core.selection.hough_hypotheses import Hypotheses, changes, predicted_intervals
from al_core.selection.hough_overlays import Overlays, pack
from al_core.selection.racing import race
from al_core.selection.round import LabelState, Pick, Round, in_turns
from al_core.selection.varied import varied_sample
from al_core.selection.vote_entropy import summed_certainty
from al_core.selection.word_shard import WordShard

LARGEST_EXACT_POOL = 1500
"""Unlabelled clips. An exact round on these takes a second or two on two cores."""

_TIE_DIGITS = 10  # values that agree this far are equal but for rounding


@dataclass(frozen=True)
class HoughLookahead:
    """VALUE(D) = the mean over the unlabelled clips of 1 - H(votes of D), for D = D(T + hypothesis)."""

    settings: HoughSettings = field(default_factory=HoughSettings)
    shard_type = WordShard

    def shard(self, clips: Sequence[Features]) -> WordShard:
        return WordShard.of(clips, self.settings.vocabulary_size)

    def train(self, examples: Sequence[Example]) -> HoughDetector:
        return HoughDetector.train(examples, self.settings)

    def intervals(self, detector: HoughDetector, shard: WordShard, unlabelled: Bools, first: int) -> Ints:
        """(h, 7): the clip within the shard, and the bounds, of each hypothesis."""
        return predicted_intervals(shard, unlabelled, detector.tables, detector.top, self.settings.intervals)

    def hypotheses(
        self, detector: HoughDetector, shard: WordShard, unlabelled: Bools, first: int
    ) -> Hypotheses:
        intervals = self.intervals(detector, shard, unlabelled, first)
        orders = word_order(detector.counts, extra=True), word_order(detector.counts, extra=False)
        changed = changes(shard, intervals, detector.top, *orders, self.settings.top_words)
        return Hypotheses(intervals[:, 0] + first, intervals[:, 1:], *changed)

    def join(self, parts: Sequence[Hypotheses]) -> Hypotheses:
        return Hypotheses.join(parts)

    def count(self, hypotheses: Hypotheses) -> int:
        return len(hypotheses.clips)

    def take(self, hypotheses: Hypotheses, which: Ints) -> Hypotheses:
        return hypotheses.take(which)

    def overlays(
        self, detector: HoughDetector, hypotheses: Hypotheses, size: int
    ) -> tuple[list[Overlays], Ints]:
        return pack(hypotheses, detector.top, size)

    def value(self, detector: HoughDetector, pack: Overlays, shard: WordShard, unlabelled: Bools) -> Ints:
        bin_size = read_only(np.array(self.settings.bin_size))
        return summed_certainty(shard, unlabelled, detector.tables, detector.top, pack, bin_size)


def best_hypotheses(clips: Ints, values: Floats) -> Ints:
    """Each clip's best hypothesis (equations 3.1 to 3.3), best first; ties go to the earlier clip."""
    order = np.lexsort((clips, -values.round(_TIE_DIGITS)))
    _, firsts = np.unique(clips[order], return_index=True)
    return order[np.sort(firsts)]


def lookahead(round_: Round, method: HoughLookahead | None = None) -> list[Pick]:
    """v* = argmax over clips v of the max over its labellings l of VALUE(D(T + v^l))."""
    labels = [label for label in round_.labels if label.unlabelled.any()]
    return in_turns((_for_label(round_, label, method or HoughLookahead()) for label in labels), round_.depth)


def _for_label(round_: Round, label: LabelState, method: HoughLookahead) -> list[Pick]:
    if not label.has_positive:
        return varied_sample(round_, label)
    exact = bool(label.unlabelled.sum() <= LARGEST_EXACT_POOL)
    if exact:
        outlook = look_ahead(method, round_.pool, label.examples, label.unlabelled)
        hypotheses, values, standing = outlook.hypotheses, outlook.values, outlook.values
    else:
        raced = race(method, round_.pool, label.examples, label.unlabelled, round_.rng)
        hypotheses, values, standing = raced.hypotheses, raced.values, raced.heats + raced.values
    clips, positive = hypotheses.clips, hypotheses.positive
    return [
        Pick(
            int(clips[best]),
            f"If this clip {'shows' if positive[best] else 'does not show'} {label.name!r}, the detector's "
            f"votes on the pool reach a certainty of {'' if exact else 'about '}{values[best]:.3f}.",
            exact,
        )
        for best in best_hypotheses(clips, standing)[: round_.depth]
    ]
