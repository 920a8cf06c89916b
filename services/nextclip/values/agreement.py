"""Measures how well two people agree."""

from collections.abc import Sequence

from nextclip.values.labels import Agreement
from nextclip.values.spans import Span, common, length, overlap, union
from nextclip.values.viewings import Viewing, span_of

_MATCH = 0.5  # the frames that two actions share, over those that either has


def agreement_of(pairs: Sequence[tuple[Viewing, Viewing]]) -> Agreement:
    """Over the frames that both watched. Cohen's kappa is 1 - disagreement / disagreement by chance."""
    frames = by_first = by_second = by_both = matched = actions = 0
    for first, second in pairs:
        shared = common([(first.start, first.end)], [(second.start, second.end)])
        ours, theirs = (common(map(span_of, viewing.actions), shared) for viewing in (first, second))
        frames += length(shared)
        by_first += length(union(ours))
        by_second += length(union(theirs))
        by_both += length(common(union(ours), union(theirs)))
        matched += (matches := _count_matches(ours, theirs))
        actions += len(ours) + len(theirs) - matches
    by_chance = by_first * (frames - by_second) + by_second * (frames - by_first)
    kappa = 1 - frames * (by_first + by_second - 2 * by_both) / by_chance if by_chance else None
    return Agreement(len(pairs), kappa, matched, actions)


def _count_matches(ours: list[Span], theirs: list[Span]) -> int:
    """Best fit first, and each action at most once."""
    fits = [
        (overlap(one, other) / length(union([one, other])), mine, yours)
        for mine, one in enumerate(ours)
        for yours, other in enumerate(theirs)
    ]
    partners: dict[int, int] = {}
    for fit, mine, yours in sorted(fits, reverse=True):
        if fit >= _MATCH and mine not in partners and yours not in partners.values():
            partners[mine] = yours
    return len(partners)
