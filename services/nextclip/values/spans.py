"""Sets of frames, each held as half-open spans that are in order and do not meet."""

import bisect
from collections.abc import Iterable, Sequence

Span = tuple[int, int]


def union(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def meeting(frames: Sequence[Span], span: Span) -> Sequence[Span]:
    """The spans of `frames` that share a frame with `span`."""
    first = bisect.bisect_right(frames, span[0], key=lambda other: other[1])
    return frames[first : bisect.bisect_left(frames, span[1], first, key=lambda other: other[0])]


def common(spans: Iterable[Span], frames: Sequence[Span]) -> list[Span]:
    return [
        (max(start, low), min(end, high))
        for start, end in spans
        for low, high in meeting(frames, (start, end))
    ]


def without(spans: Iterable[Span], holes: Sequence[Span]) -> list[Span]:
    left = []
    for start, end in spans:
        resume = start
        for hole_start, hole_end in meeting(holes, (start, end)):
            if resume < hole_start:
                left.append((resume, hole_start))
            resume = hole_end
        if resume < end:
            left.append((resume, end))
    return left


def overlap(first: Span, second: Span) -> int:
    """How many frames they share."""
    return max(min(first[1], second[1]) - max(first[0], second[0]), 0)


def length(frames: Iterable[Span]) -> int:
    return sum(end - start for start, end in frames)
