"""When there is evidence enough to stop labelling."""

from al_core.results.audit_plan import MARGIN
from al_core.results.intervals import Bounds
from al_core.results.thresholds import Accuracy
from al_core.results.trials import Trial

GOOD = 0.75
"""Recall and precision must both be above this, with 95% confidence."""
LIKELY = 0.5
"""The score at which a detector's recall and precision are judged."""

_FEWEST_ACTIONS = 10
_FAIR = 0.6


def held_out_suffices(held_out: Trial) -> bool:
    return min(held_out.recall(LIKELY).low, held_out.precision(LIKELY).low) >= GOOD


def audit_suffices(count: Bounds, of_list: Accuracy, audited: Trial) -> bool:
    """The list may be good only because people have watched so much, so the detector is judged as well."""
    recall, precision = audited.recall(LIKELY), audited.precision(LIKELY)
    return (
        count.margin <= MARGIN
        and min(of_list.recall.low, of_list.precision.low) >= GOOD
        and audited.actions >= _FEWEST_ACTIONS
        and min(recall.value, precision.value) >= (1 + GOOD) / 2
        and min(recall.low, precision.low) >= _FAIR
    )
