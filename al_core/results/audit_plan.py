"""Strategy `audit`: sets each clip's chance, draws a round, and says how much is still to watch."""

from collections.abc import Sequence

import numpy as np

from al_core.arrays import Bools, Floats
from al_core.results.audit import BOLDEST, COUNT, LOWER, RISKS, SECONDS, UPPER, Audit, AuditRound
from al_core.results.intervals import Bounds
from al_core.results.recalibration import recalibrated

MARGIN = 0.2
"""The half-width, as a share of the total, at which the stakes make the interval narrowest."""

_AIMS = (1.75 * MARGIN, 1.25 * MARGIN)  # the upper end lies further out
_FEWEST_DRAWS, _GROWTH = 8, 0.15  # a round adds this share to the draws so far
_UNLIKELY = 0.05  # a clip with this chance is drawn twice as often as one with none
_MOST_MEAN_BOOST = 2.5  # so that two draws in five are made as if there were no detector


def corrected(audit: Audit) -> Floats:
    """(2, clips): what is expected in unwatched frames, given how the detector fared in earlier draws."""
    clips, answered = audit.clips, audit.clips.watched[audit.drawn]
    expected = np.zeros_like(clips.expected)
    for quantity in (COUNT, SECONDS):
        full = clips.largest(quantity)
        tried = audit.uncorrected[quantity, answered] / full
        outcomes = clips.seen[quantity, audit.drawn[answered]] / full
        expected[quantity] = full * recalibrated(clips.expected[quantity] / full, tried, outcomes)
    return expected * ~clips.watched


def totals(audit: Audit, within: Bools | None = None) -> tuple[Bounds, Bounds]:
    """The number of actions, and their seconds."""
    expected = corrected(audit)
    return audit.total(COUNT, expected[COUNT], within), audit.total(SECONDS, expected[SECONDS], within)


def draw_round(
    audits: Sequence[Audit], allowed: Bools, fewest: int, rng: np.random.Generator
) -> list[AuditRound]:
    """The same draws for each label's audit, as one viewing answers for all. Some clip must be `allowed`."""
    frame = np.flatnonzero(allowed)
    so_far = min(len(audit.drawn) for audit in audits)
    count = min(max(fewest, _FEWEST_DRAWS, round(_GROWTH * so_far)), len(frame))
    expected = [corrected(audit) for audit in audits]
    boosts = np.mean([_boosts(a, e[:, frame]) for a, e in zip(audits, expected, strict=True)], axis=0)
    boosts = boosts.astype(np.float32)
    whole = [(a.clips.seen + e)[:, frame].astype(np.float32) for a, e in zip(audits, expected, strict=True)]
    stakes = [_stakes(a, e, allowed, boosts) for a, e in zip(audits, expected, strict=True)]

    # Clips that were added later, or left out for a while, catch up with the others.
    paces = np.ones(len(frame), np.float32)
    for audit, stake in zip(audits, stakes, strict=True):
        credit = audit.credit[COUNT, UPPER, frame]
        behind = (credit.max() - credit) * ~audit.clips.watched[frame]
        paces = np.maximum(paces, 1 + behind / (stake[COUNT, UPPER] * count / boosts.sum()), dtype=np.float32)

    drawn = np.argsort(rng.exponential(size=len(frame)) / (boosts * paces))[:count]
    return [
        AuditRound(
            a.clips.keys[frame],
            boosts,
            paces,
            w,
            s,
            drawn,
            (a.clips.seen + a.clips.expected)[:, frame[drawn]],
        )
        for a, w, s in zip(audits, whole, stakes, strict=True)
    ]


def _boosts(audit: Audit, expected: Floats) -> Floats:
    """Sure finds are boosted too: each one that is seen raises the lower end."""
    fullness = np.max([expected[q] / audit.clips.largest(q) for q in (COUNT, SECONDS)], axis=0)
    extra = (fullness - fullness.min()) / (fullness.min() + _UNLIKELY)
    return np.asarray(1 + extra / max(extra.mean() / (_MOST_MEAN_BOOST - 1), 1))


def _variance(audit: Audit, quantity: int, expected: Floats, boosts: Floats) -> float:
    """Of a gambler's winnings, for each unit of stake squared and of exposure."""
    size = _usual_size(audit, quantity)
    spread = expected * size * np.maximum(1 - expected / audit.clips.largest(quantity), 0.1)
    return float((spread / boosts).sum())


def _usual_size(audit: Audit, quantity: int) -> float:
    seen = audit.clips.seen[quantity]
    return float(seen @ seen / seen.sum()) if seen.any() else audit.clips.largest(quantity)


def _stakes(audit: Audit, expected: Floats, allowed: Bools, boosts: Floats) -> Floats:
    """Kelly's, against a total that is off by the margin aimed at, or by less once that has been reached."""
    stakes = np.empty((2, 2))
    for quantity in (COUNT, SECONDS):
        now, size = audit.total(quantity, expected[quantity]), _usual_size(audit, quantity)
        variance = _variance(audit, quantity, expected[quantity, allowed], boosts) + 1e-9
        above = max(min(_AIMS[UPPER] * now.value, 0.8 * (now.high - now.value)), size)
        below = max(min(_AIMS[LOWER] * now.value, 0.8 * (now.value - now.low)), size)
        whole = (audit.clips.seen[quantity] + expected[quantity])[allowed]
        stakes[quantity, UPPER] = min(
            above / (above * size + variance), BOLDEST / audit.clips.largest(quantity)
        )
        stakes[quantity, LOWER] = min(below / variance, BOLDEST / max((whole / boosts).max(), size / 20))
    return stakes


def seconds_to_watch(audit: Audit) -> float:
    """Roughly how much more footage an audit needs, for a count within `MARGIN`."""
    clips, expected = audit.clips, corrected(audit)
    count = audit.total(COUNT, expected[COUNT])
    if count.margin <= MARGIN or not clips.open.any():
        return 0.0
    boosts = _boosts(audit, expected[:, clips.open])
    above = max(1.5 * MARGIN * count.value, 1)
    variance = _variance(audit, COUNT, expected[COUNT, clips.open], boosts)
    stake = min(above / (above * _usual_size(audit, COUNT) + variance), BOLDEST / clips.largest(COUNT))
    needed = np.log(1 / RISKS[UPPER]) / (stake * above - stake**2 * variance / 2)
    exposure = np.maximum(needed - audit.exposure[clips.open], needed / 5)
    return float(clips.seconds[clips.open] @ -np.expm1(-boosts * exposure))
