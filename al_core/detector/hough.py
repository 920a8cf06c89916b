"""The Hough-voting action detector of Bandla's thesis (2013), sections 3.2 and 3.3."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from al_core.arrays import Bools, Ints, read_only
from al_core.detector.hough_tables import HoughTables, action_entries, numbered_together
from al_core.detector.mean_shift import squared_bandwidth
from al_core.detector.voting import CENTRE_TICK, VOTES, clusters
from al_core.detector.word_ranking import WordCounts, top_words, word_order
from al_core.examples import Example, Features, Found, Volume
from al_core.features.vocabulary import VOCABULARY_SIZE

_WINDOW = 300  # a long video is searched this many ticks at a time
_MOST_CLUSTERS = 16  # for each window
_SAME_ACTION = 0.5  # a detection is dropped if better ones cover more of its span than this


@dataclass(frozen=True)
class HoughSettings:
    """The thesis's constants. Only tests change them."""

    vocabulary_size: int = VOCABULARY_SIZE
    top_words: int = 100
    """N: how many words of each vocabulary vote."""
    bin_size: tuple[int, int, int] = (40, 40, 30)
    """Of the vote space whose entropy is measured, in working pixels and ticks."""
    intervals: int = 2
    """K: how many predicted intervals of a clip the look-ahead tries."""


@dataclass(frozen=True, eq=False)
class HoughDetector:
    """D(T) = (H_hog, H_hof, W_hog, W_hof). It never changes once trained."""

    settings: HoughSettings
    tables: HoughTables
    counts: WordCounts
    top: Bools
    """(words,): which words vote."""

    @staticmethod
    def train(examples: Sequence[Example], settings: HoughSettings) -> "HoughDetector":
        """Each action is a positive; each watched stretch of a clip with no action is a negative."""
        size = settings.vocabulary_size
        positives = [action_entries(e.features, action, size) for e in examples for action in e.actions]
        negatives = [
            numbered_together(e.features.between(*span).words, size) for e in examples for span in e.negatives
        ]
        in_positives = _examples_holding([words for words, _ in positives], 2 * size)
        in_examples = in_positives + _examples_holding(negatives, 2 * size)
        counts = WordCounts(len(positives), read_only(in_positives), read_only(in_examples))
        tables = HoughTables.of(
            np.concatenate([np.empty(0, np.int16), *(words for words, _ in positives)]),
            np.concatenate([np.empty((0, 3), np.int32), *(shifts for _, shifts in positives)]),
            2 * size,
        )
        top = top_words(word_order(counts), np.zeros(2 * size, np.bool_), settings.top_words)
        return HoughDetector(settings, tables, counts, read_only(top))

    def detect(self, video: Features) -> list[Found]:
        """The best candidates in a video of any length, best first, less those that repeat a better one."""
        shifts = self.tables.shifts[2]
        reach = squared_bandwidth(min(video.length, _WINDOW))
        margin = int(np.abs(shifts).max(initial=0) + 2 * reach**0.5)
        # A cluster gets the score 0.5 if it holds as many votes as the voting words have entries.
        even = max(int(np.diff(self.tables.starts)[self.top].sum()), 1)
        found: list[Found] = []
        for start in range(0, video.length, _WINDOW):
            first = max(start - margin, 0)
            window = video.between(first, min(start + _WINDOW + margin, video.length))
            for cluster in self._clusters(window, reach).tolist():
                if start <= first + cluster[CENTRE_TICK] < start + _WINDOW:
                    left, top, begin, right, bottom, end = cluster[:VOTES]
                    volume = Volume(first + begin, first + end, (left, top, right, bottom))
                    found.append(Found(volume, cluster[VOTES] / (cluster[VOTES] + even)))
        return _without_repeats(found, video.length)

    def _clusters(self, clip: Features, reach: int) -> Ints:
        words = read_only(numbered_together(clip.words, self.settings.vocabulary_size))
        size = read_only(np.array([clip.width, clip.height, clip.length]))
        return clusters(
            read_only(clip.points.view()), words, size, self.tables, self.top, reach, _MOST_CLUSTERS
        )


def _examples_holding(examples: list[Ints], word_count: int) -> Ints:
    counts = np.zeros(word_count, np.int64)
    for words in examples:
        counts += np.bincount(words.ravel(), minlength=word_count) > 0
    return counts


def _without_repeats(found: list[Found], length: int) -> list[Found]:
    taken = np.zeros(length, np.bool_)
    kept = []
    for candidate in sorted(found, key=lambda candidate: -candidate.score):
        span = taken[candidate.volume.start : candidate.volume.end]
        if span.mean() <= _SAME_ACTION:
            span[:] = True
            kept.append(candidate)
    return kept
