"""Each label's detector, trained once for each state of its answers and rules."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from al_core.detector.learned import LearnedDetector
from al_core.examples import Example
from al_core.selection.pool import Pool
from nextclip.scoring.blas import one_blas_thread
from nextclip.store.tables import label_rules, versions
from nextclip.values.labels import Box

ReadExamples = Callable[[Connection, str], Sequence[Example]]


class LabelDetectors:
    """For one version of the pool."""

    def __init__(self) -> None:
        self._alone: dict[str, tuple[int, LearnedDetector | None]] = {}
        self._with_rivals: dict[str, LearnedDetector] = {}

    def get(self, db: Connection, label: str, pool: Pool, read: ReadExamples) -> LearnedDetector | None:
        """None while the label has no action to learn from."""
        rules = label_rules.in_force(db)
        names = [label, *(rules[label].excludes if label in rules else ())]
        own, *others = (
            self._trained(db, name, rules[name].zone if name in rules else None, pool, read) for name in names
        )
        rivals = tuple(other for other in others if other)
        if own is None or not rivals:
            return own
        known = self._with_rivals.get(label)
        if known is None or known.voter is not own.voter or known.rivals != rivals:
            known = self._with_rivals[label] = replace(own, rivals=rivals)
        return known

    def _trained(
        self, db: Connection, label: str, zone: Box | None, pool: Pool, read: ReadExamples
    ) -> LearnedDetector | None:
        version, trained = versions.last_change(db, [label]), self._alone.get(label)
        if trained is None or trained[0] != version:
            examples = [example for example in read(db, label) if len(example.features.steps)]
            corners = (zone.x, zone.y, zone.x + zone.w, zone.y + zone.h) if zone else None
            taught = any(example.actions for example in examples)
            with one_blas_thread():
                trained = version, LearnedDetector.train(pool.space, examples, corners) if taught else None
            self._alone[label] = trained
        return trained[1]
