"""Small pools of words for the methods' tests: generated ones, and ones from real clips."""

import csv

import numpy as np
from hypothesis import strategies as st

from al_core.detector.hough import HoughSettings
from al_core.examples import Example, Features, Volume
from al_core.features.interest_points import InterestPoints
from al_core.features.vocabulary import Vocabulary
from al_core.features.working_scale import working_size
from nextclip import Action
from nextclip.media.analysis import point_features


def clip_of(points, words, size=(160, 120, 90)):
    points, words = np.array(points, np.int32).reshape(-1, 3), np.array(words, np.int16).reshape(-1, 2)
    order = np.argsort(points[:, 2], kind="stable")
    return Features(*size, points[order], words[order])


def example_of(clip, *actions):
    return Example(clip, ((0, clip.length),), actions)


@st.composite
def generated_pools(draw):
    """(settings, examples, clips, unlabelled). Tiny vocabularies make ties and empty clips common."""
    vocabulary = draw(st.integers(1, 12))
    bins = tuple(draw(st.sampled_from([7, 40, 200])) for _ in range(3))
    settings = HoughSettings(vocabulary, draw(st.integers(1, 6)), bins, draw(st.integers(1, 3)))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))

    def clip():
        size = (draw(st.integers(16, 90)), draw(st.integers(16, 70)), draw(st.integers(1, 130)))
        count = draw(st.sampled_from([0, 1, 5, 25, 60]))
        return clip_of(rng.integers(0, size, (count, 3)), rng.integers(0, vocabulary, (count, 2)), size)

    def action(features):
        start = draw(st.integers(0, features.length - 1))
        box = draw(st.sampled_from([None, (2, 3, features.width - 4, features.height - 1)]))
        return Volume(start, draw(st.integers(start + 1, features.length)), box)

    labelled = [clip() for _ in range(draw(st.integers(1, 4)))]
    examples = [
        example_of(c, *(action(c) for _ in range(draw(st.sampled_from([1, 2, 0]))))) for c in labelled
    ]
    clips = [clip() for _ in range(draw(st.integers(1, 6)))]
    clips += clips[: draw(st.integers(0, 1))]  # a copy, which must tie
    unlabelled = np.array([True, *(draw(st.sampled_from([True, True, False])) for _ in clips[1:])])
    return settings, examples, clips, unlabelled


def real_examples(folder, label, every):
    """Every so many videos of a labelled set, with words from a vocabulary fitted on them."""
    with (folder / "truth.csv").open() as file:
        truth = [row for row in csv.DictReader(file) if row["label"] == label]
    analysed = {}
    for path in sorted((folder / "videos").iterdir())[::every]:
        found, timeline = point_features(path, lambda _: None, 1)
        analysed[path.name] = timeline, found
    vocabulary = Vocabulary.fit(
        InterestPoints.join([found for _, found in analysed.values()]), np.random.default_rng(0)
    )
    examples = []
    for name, (timeline, found) in analysed.items():
        size = (*working_size(timeline.width, timeline.height), int(timeline.ticks[-1]))
        actions = [
            Action(int(row["start_frame"]), int(row["end_frame"]), [row[side] for side in "xywh"])
            for row in truth
            if row["video"] == name
        ]
        examples.append(
            example_of(
                Features(*size, found.points, vocabulary.words(found)), *map(timeline.to_volume, actions)
            )
        )
    return examples
