"""What a strategy is asked, and what it answers."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from al_core.arrays import Bools, Floats
from al_core.detector.learned import LearnedDetector
from al_core.examples import Example
from al_core.selection.pool import Pool


@dataclass
class LabelState:
    name: str
    examples: Sequence[Example]
    unlabelled: Bools
    """(clips,): which clips of the pool have not been watched to the end for this label."""
    meaning: Callable[[], Floats | None] = lambda: None
    """Gives the direction of the label's name in the appearance stream, if there is one. It is slow."""
    trained: LearnedDetector | None = field(default=None, compare=False)
    """The detector of these examples, if the caller has it already."""

    def detector(self, pool: Pool) -> LearnedDetector:
        self.trained = self.trained or LearnedDetector.train(pool.space, self.examples)
        return self.trained

    @property
    def has_positive(self) -> bool:
        return any(example.actions for example in self.examples)


@dataclass(frozen=True)
class Round:
    pool: Pool
    labels: Sequence[LabelState]
    """The labels that the annotator will look for in one viewing."""
    leased: Bools
    """(clips,): which clips someone is watching now. They are ranked too, as they may come back."""
    depth: int
    """How many picks are wanted. A strategy returns fewer only if no more clips are unlabelled."""
    rng: np.random.Generator


@dataclass(frozen=True)
class Pick:
    clip: int
    """Its place in the pool."""
    reason: str
    exact: bool = True
    """False if its place was decided on a sample of the pool."""


Strategy = Callable[[Round], list[Pick]]


def in_turns(rankings: Iterable[Sequence[Pick]], depth: int) -> list[Pick]:
    """One ranking from several, which take turns to pick."""
    merged: dict[int, Pick] = {}
    for pick in itertools.chain.from_iterable(itertools.zip_longest(*rankings)):
        if pick is not None:
            merged.setdefault(pick.clip, pick)
    return list(merged.values())[:depth]
