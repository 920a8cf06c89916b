"""Says what to do next, and what it costs. Only an audit or held-out recordings can end the work."""

import math
from dataclasses import dataclass

from al_core.results.audit_plan import MARGIN
from al_core.results.intervals import Bounds
from al_core.results.stopping import GOOD, LIKELY, audit_suffices, held_out_suffices
from al_core.results.thresholds import Accuracy
from al_core.results.trials import Trial

_FIRST_ACTIONS = 10
_FIRST_CLIPS = 20


@dataclass(frozen=True)
class Standing:
    actions: int
    clips_watched: int
    clips_open: int
    clips_skipped: int
    clip_seconds: float
    count: Bounds
    left: Bounds
    left_is_bounded: bool
    accuracy: Accuracy
    audited_clips: int
    audited: Trial
    held_out: Trial
    held_out_seconds_left: float | None
    """Still to be watched; None if nothing is held out."""
    seconds_to_find: float
    seconds_to_audit: float


def advise(now: Standing) -> tuple[str, str, bool]:
    """The next step, the advice, and whether it is to stop."""
    if not now.clips_open and not now.clips_skipped:
        return "report", "Every clip is labelled. Add videos to go on.", True
    if verdict := _proof(now):
        return "report", f"You can stop: {verdict}", True
    if not now.clips_open:
        return "report", f"No clip is left to hand out. {_skipped(now)}".strip(), False
    if now.audited_clips:
        return _during_audit(now)
    if now.actions < _FIRST_ACTIONS and now.clips_watched < 3 * _FIRST_CLIPS:
        more = min(max(_FIRST_CLIPS - now.clips_watched, 2 * (_FIRST_ACTIONS - now.actions)), now.clips_open)
        step = f"label about {more} more clips ({_minutes(more * now.clip_seconds)}) to teach the detector."
        return "label", f"Keep going: {step} {_left(now) * bool(now.actions)}".strip(), False
    audit = f"an audit counts them to within {MARGIN:.0%} in {_minutes(now.seconds_to_audit)}"
    if now.left.value >= 1 and now.seconds_to_find < now.seconds_to_audit:
        step, text = (
            "find",
            f"Strategy find reaches most of them in {_minutes(now.seconds_to_find)}; {audit}.",
        )
    elif now.seconds_to_audit:
        step, text = "audit", f"To be sure, {audit}."
    else:
        step, text = "report", f"Whatever they are, the count is within {MARGIN:.0%}."
    return step, f"Keep going. {_left(now)} {text} {_held_out(now)}".strip(), False


def _proof(now: Standing) -> str:
    # Until all of them are watched, those that are may have been chosen for what the detector found.
    if now.held_out_seconds_left == 0 and held_out_suffices(now.held_out):
        rates = _rates(now.held_out.recall(LIKELY), now.held_out.precision(LIKELY))
        return f"on the held-out recordings, {rates}."
    if audit_suffices(now.count, now.accuracy, now.audited):
        return f"by the audit, {_rates(now.accuracy.recall, now.accuracy.precision)}."
    return ""


def _during_audit(now: Standing) -> tuple[str, str, bool]:
    count = f"The audit puts the count between {now.count.low:,.0f} and {now.count.high:,.0f}."
    if now.count.margin > MARGIN:
        more = f"Counting to within {MARGIN:.0%} takes {_minutes(now.seconds_to_audit)} more."
        return "audit", f"Keep going. {count} {more} {_skipped(now)}".strip(), False
    alone = (
        _held_out(now)
        or "To trust the detector alone on new footage, hold out some recordings and label them."
    )
    return "report", f"{count} The report is ready for this footage. {alone}", False


def _left(now: Standing) -> str:
    bound = f"at most {now.left.high:,.0f}" if now.left_is_bounded else "though nothing has tested that yet"
    return f"About {now.left.value:,.0f} left to find, {bound}."


def _held_out(now: Standing) -> str:
    if now.held_out_seconds_left is None:
        return ""
    if now.held_out_seconds_left:
        rest = _minutes(now.held_out_seconds_left)
        return f"Labelling the rest of the held-out recordings ({rest}) tests the detector."
    recall, precision = now.held_out.recall(LIKELY), now.held_out.precision(LIKELY)
    if not now.held_out.actions:
        return "The held-out recordings show no action to test the detector on."
    remedy = "hold out more" if min(recall.value, precision.value) > GOOD else "label more"
    return f"On the held-out recordings, {_rates(recall, precision)}: {remedy} to be sure of {GOOD:.0%}."


def _skipped(now: Standing) -> str:
    if not now.clips_skipped:
        return ""
    return f"Clips that are skipped, disputed or gone ({now.clips_skipped:,}) widen the interval."


def _rates(recall: Bounds, precision: Bounds) -> str:
    return " and ".join(
        f"{name} is {rate.value:.0%} ({rate.low:.0%} to {rate.high:.0%})"
        for name, rate in (("recall", recall), ("precision", precision))
    )


def _minutes(seconds: float) -> str:
    minutes = max(math.ceil(seconds / 60), 1)
    return f"about {minutes:,} minute{'s' * (minutes > 1)} of video"
