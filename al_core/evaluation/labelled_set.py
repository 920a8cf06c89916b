"""A fully labelled set of videos, and the ways a simulation divides and changes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from al_core.examples import Features, Volume
from al_core.features.step_values import STEP_TICKS, Steps

_TEST_SHARE = 1 / 3
_SPLIT_TRIES = 50


class TooFewExamples(ValueError):
    """The set cannot give a label both a pool and a test set."""


@dataclass(frozen=True, eq=False)
class LabelledVideo:
    features: Features
    clips: Sequence[tuple[int, int]]
    """In ticks."""
    group: str
    actions: Mapping[str, tuple[Volume, ...]]
    """Only the labels that it shows."""
    actors: Mapping[int, Sequence[tuple[int, int, int, int]]] = field(default_factory=dict)
    """By tick, if the set has them: the box of each actor who is doing any of them."""


@dataclass(frozen=True)
class Split:
    pool: list[LabelledVideo]
    """In random order."""
    test: list[LabelledVideo]


def split_by_group(
    videos: Sequence[LabelledVideo],
    labels: Sequence[str],
    first: int,
    share: float | None,
    rng: np.random.Generator,
) -> Split:
    """A third of the groups are the test set. With `share`, the pool's positives are thinned to that.

    The groups are drawn again until the test set has a positive, and the pool enough to start from. Where
    every video holds the action, the frames beside it are the only negatives.
    """

    def shows(video: LabelledVideo) -> bool:
        return any(label in video.actions for label in labels)

    groups = sorted({video.group for video in videos})
    needed = max(first, 1)
    for _ in range(_SPLIT_TRIES):
        tested = set(rng.permutation(groups)[: max(int(len(groups) * _TEST_SHARE), 1)])
        test = [video for video in videos if video.group in tested]
        pool = [videos[i] for i in rng.permutation(len(videos)) if videos[i].group not in tested]
        positives = [video for video in pool if shows(video)]
        if len(positives) < needed or not any(map(shows, test)):
            continue
        if share is not None and (negatives := len(pool) - len(positives)):
            dropped = set(positives[max(round(negatives * share / (1 - share)), needed) :])
            kept = [video for video in pool if video not in dropped]
            pool = [kept[i] for i in rng.permutation(len(kept))]  # those kept were the earliest
        return Split(pool, test)
    raise TooFewExamples(
        f"{', '.join(map(repr, labels))} cannot be simulated: no split of the {len(groups)} groups leaves a "
        f"video with it to test on, and {needed} with it to start from."
    )


def stitched(videos: Sequence[LabelledVideo], count: int, rng: np.random.Generator) -> list[LabelledVideo]:
    """Untrimmed clips, each made of up to `count` videos of one group, joined by their features."""
    by_group: dict[str, list[LabelledVideo]] = {}
    for index in rng.permutation(len(videos)):
        by_group.setdefault(videos[index].group, []).append(videos[index])
    return [
        _joined(parts[at : at + count]) for parts in by_group.values() for at in range(0, len(parts), count)
    ]


def _joined(parts: Sequence[LabelledVideo]) -> LabelledVideo:
    """Every part is stretched to the picture of the first."""
    width, height = parts[0].features.width, parts[0].features.height
    points = []
    actions: dict[str, tuple[Volume, ...]] = {}
    start = end = 0
    for part in parts:
        across, down = width / part.features.width, height / part.features.height
        points.append((part.features.points * [across, down, 1] + [0, 0, start]).astype(np.int32))
        for label, volumes in part.actions.items():
            for volume in volumes:
                box = volume.box and tuple(
                    np.ceil(np.multiply(volume.box, [across, down] * 2)).astype(int).tolist()
                )
                actions[label] = (
                    *actions.get(label, ()),
                    Volume(start + volume.start, start + volume.end, box),
                )
        end = start + part.features.length
        start += len(part.features.steps) * STEP_TICKS
    words = np.concatenate([part.features.words for part in parts])
    steps = Steps.joined([part.features.steps for part in parts])
    features = Features(width, height, end, np.concatenate(points), words, steps)
    return LabelledVideo(features, [(0, end)], parts[0].group, actions)
