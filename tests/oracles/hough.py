"""The thesis's detector and look-ahead, as chapter 3 reads: retrain and vote again for every hypothesis.

It shares no code with the product. A clip is anything with width, height, length, points and words.
"""

import itertools
import math
from collections import Counter, defaultdict
from fractions import Fraction

import numpy as np


def positive(clip, start, end, box):
    """A labelled interval: the points inside it, their words, and its centre."""
    left, top, right, bottom = box or (0, 0, clip.width, clip.height)
    inside = ((clip.points >= (left, top, start)) & (clip.points < (right, bottom, end))).all(axis=1)
    centre = np.array([left + right, top + bottom, start + end]) // 2
    if box is None and inside.any():
        centre[:2] = np.sort(clip.points[inside, :2], axis=0)[(inside.sum() - 1) // 2]
    return clip.points[inside], clip.words[inside], centre


def training_set(examples):
    positives = [positive(e.features, a.start, a.end, a.box) for e in examples for a in e.actions]
    negatives = [
        e.features.words[(e.features.points[:, 2] >= start) & (e.features.points[:, 2] < end)]
        for e in examples
        for start, end in e.watched
        if all(a.end <= start or a.start >= end for a in e.actions)
    ]
    return positives, negatives


def train(positives, negatives, top_n):
    """Section 3.2. For each vocabulary, the displacements of each of its top N words."""
    detector = []
    for vocabulary in (0, 1):
        table = defaultdict(list)
        for points, words, centre in positives:
            for shift, word in zip((centre - points).tolist(), words[:, vocabulary].tolist(), strict=True):
                table[word].append(shift)
        in_positives = Counter(w for _, words, _ in positives for w in set(words[:, vocabulary].tolist()))
        in_negatives = Counter(w for words in negatives for w in set(words[:, vocabulary].tolist()))
        scores = {}
        for word, hits in in_positives.items():
            precision, recall = hits / (hits + in_negatives[word]), hits / len(positives)
            scores[word] = round(2 * precision * recall / (precision + recall), 12)
        ranked = sorted(scores, key=lambda word: (-scores[word], -in_positives[word], word))
        detector.append({word: np.array(table[word]) for word in ranked[:top_n]})
    return detector


def vote(detector, clip):
    """Section 3.3. The votes that fall inside the clip, and the position of the point that cast each."""
    votes, sources = [np.empty((0, 3), int)], [np.empty(0, int)]
    for vocabulary, table in enumerate(detector):
        for point, word in enumerate(clip.words[:, vocabulary].tolist()):
            if word in table:
                votes.append(clip.points[point] + table[word])
                sources.append(np.full(len(table[word]), point))
    votes, sources = np.concatenate(votes), np.concatenate(sources)
    inside = ((votes >= 0) & (votes < (clip.width, clip.height, clip.length))).all(axis=1)
    return votes[inside], clip.points[sources[inside]]


def mean_shift(votes, frames):
    """The votes of each cluster, as masks, the largest first."""
    reach = math.floor(Fraction(6, 5) ** 2 * frames)

    def near(positions, centre):
        return ((positions - centre) ** 2).sum(axis=-1) <= reach

    def mean(positions):
        return np.floor(positions.mean(axis=0) + 0.5).astype(int)

    cells = votes // (math.isqrt(reach) + 1)
    fullness = Counter(map(tuple, cells.tolist()))
    ends = []
    for cell, count in fullness.items():
        if all(fullness[other] <= count for other in itertools.product(*(range(c - 1, c + 2) for c in cell))):
            centre = mean(votes[(cells == cell).all(axis=1)])
            for _ in range(20):
                window = votes[near(votes, centre)]
                if len(window) == 0 or (mean(window) == centre).all():
                    break
                centre = mean(window)
            if near(votes, centre).any():
                ends.append(centre)
    modes = []
    for centre in sorted(ends, key=lambda centre: (-near(votes, centre).sum(), *centre[::-1])):
        if not any(near(mode, centre) for mode in modes):
            modes.append(centre)
    return [near(votes, mode) for mode in modes]


def detect(detector, clip):
    """(left, top, start, right, bottom, end) of each cluster with at least the average number of votes."""
    votes, sources = vote(detector, clip)
    clusters = mean_shift(votes, clip.length)
    return [
        (*sources[cluster].min(axis=0).tolist(), *(sources[cluster].max(axis=0) + 1).tolist())
        for cluster in clusters
        if cluster.sum() >= np.mean([other.sum() for other in clusters])
    ]


def entropy(detector, clip, bin_size):
    """Equation 3.4."""
    votes, _ = vote(detector, clip)
    shape = [
        math.ceil(side / size)
        for side, size in zip((clip.width, clip.height, clip.length), bin_size, strict=True)
    ]
    if len(votes) == 0 or math.prod(shape) == 1:
        return 1.0
    counts = np.bincount(np.ravel_multi_index((votes // bin_size).T, shape))
    p = counts[counts > 0] / counts.sum()
    return -(p * np.log(p)).sum() / np.log(math.prod(shape))


def look_ahead(examples, unlabelled, settings):
    """(clip, bounds or None, VALUE) of every hypothesis. `unlabelled` maps a clip's number to the clip."""
    positives, negatives = training_set(examples)

    def value(positives, negatives):  # equation 3.5
        detector = train(positives, negatives, settings.top_words)
        return np.mean([1 - entropy(detector, clip, settings.bin_size) for clip in unlabelled.values()])

    current = train(positives, negatives, settings.top_words)
    rows = []
    for number, clip in unlabelled.items():
        for bounds in detect(current, clip)[: settings.intervals]:  # equation 3.2
            left, top, start, right, bottom, end = bounds
            supposed = positive(clip, start, end, (left, top, right, bottom))
            rows.append((number, bounds, value([*positives, supposed], negatives)))
        rows.append((number, None, value(positives, [*negatives, clip.words])))  # equation 3.3
    return rows


def pick(rows):
    """Equation 3.1; of equally good clips, the first."""
    best = max(value for _, _, value in rows)
    return min(number for number, _, value in rows if value > best - 1e-10)
