"""A report's tables: by recording, by folder and by time."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import PurePosixPath

import numpy as np

from al_core.arrays import Floats
from nextclip.values.errors import InvalidArgument
from nextclip.values.events import PERSON, Event
from nextclip.values.limits import check_count
from nextclip.values.reports import FOUND, NONE_FOUND, NOT_WATCHED, UNREADABLE, Recording, Row

_BIN_SECONDS = (1, 2, 5, 10, 30, 60, 120, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 86_400, 7 * 86_400)
_USUAL_BINS, _MOST_BINS = 48, 20_000
Spans = list[tuple[float, float]]


def summary(name: str, recordings: Sequence[Recording]) -> Row:
    """Of whole recordings. One that could not be read is never taken for one in which nothing happened."""
    row = _row(
        name,
        sum(recording.seconds for recording in recordings),
        sum(end - start for recording in recordings for start, end in recording.watched),
        [event for recording in recordings for event in recording.events],
        sum(end - start for recording in recordings for start, end in _busy(recording)),
    )
    problems = [recording.problem for recording in recordings if recording.problem]
    if not problems:
        return row
    note = problems[0] if len(recordings) == 1 else f"{len(problems):,} of its files could not be read"
    return replace(row, status=row.status if row.events else UNREADABLE, note=note)


def by_recording(recordings: Iterable[Recording]) -> tuple[Row, ...]:
    return tuple(replace(summary(each.name, [each]), clock_time=each.clock_time) for each in recordings)


def folders_of(recordings: Iterable[Recording]) -> dict[str, list[Recording]]:
    folders = defaultdict(list)
    for recording in recordings:
        for folder in PurePosixPath(recording.name).parents[:-1]:
            folders[str(folder)].append(recording)
    return dict(sorted(folders.items()))


def by_time(recordings: Sequence[Recording], width: float | None) -> tuple[Row, ...]:
    """An event counts in the bin in which it starts; its time goes to those that it runs through."""
    if width is not None and not (math.isfinite(width) and width >= 1):
        raise InvalidArgument(f"A bin is at least a second wide, not {width:g}.")
    recordings = [recording for recording in recordings if recording.seconds]
    if not recordings:
        return ()
    by_clock = all(recording.clock_time for recording in recordings)
    offsets = [each.clock_time.timestamp() if by_clock and each.clock_time else 0 for each in recordings]
    placed = list(zip(offsets, recordings, strict=True))
    footage = [(offset, offset + each.seconds) for offset, each in placed]
    covered = _union(footage)
    width = width or _fitting(covered)
    check_count(_count(covered, width), _MOST_BINS, "bins of time")
    bins = sorted({number for span in covered for number in _bins(span, width)})

    def in_bins(spans: Spans) -> Floats:
        starts = np.array(bins) * width
        return _time_before(spans, starts + width) - _time_before(spans, starts)

    events = defaultdict(list)
    for offset, each in placed:
        for event in each.events:
            events[math.floor((offset + event.start_seconds) / width)].append(event)
    watched = [(offset + start, offset + end) for offset, each in placed for start, end in each.watched]
    busy = [(offset + start, offset + end) for offset, each in placed for start, end in _busy(each)]
    return tuple(
        _row(_bin_name(number * width, by_clock), seconds, seen, events[number], taken)
        for number, seconds, seen, taken in zip(
            bins, in_bins(footage), in_bins(watched), in_bins(busy), strict=True
        )
    )


def _row(name: str, seconds: float, watched: float, events: Sequence[Event], event_seconds: float) -> Row:
    lengths = [event.end_seconds - event.start_seconds for event in events]
    return Row(
        name=name,
        status=FOUND if events else NONE_FOUND if watched >= seconds - 1e-3 else NOT_WATCHED,
        seconds=round(float(seconds), 3),
        seconds_watched=round(float(watched), 3),
        events=len(events),
        by_people=sum(event.source == PERSON for event in events),
        event_seconds=round(float(event_seconds), 3),
        median_seconds=round(float(np.median(lengths)), 3) if events else None,
        longest_seconds=round(max(lengths), 3) if events else None,
    )


def _busy(recording: Recording) -> Spans:
    return _union([(event.start_seconds, event.end_seconds) for event in recording.events])


def _union(spans: Spans) -> Spans:
    merged: Spans = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, reach = merged.pop()
            end = max(end, reach)
        merged.append((start, end))
    return merged


def _bins(span: tuple[float, float], width: float) -> range:
    return range(math.floor(span[0] / width), math.ceil(span[1] / width - 1e-9))


def _fitting(spans: Spans) -> float:
    """Few enough bins hold footage, and the gaps between recordings are not far more."""
    whole = [(spans[0][0], spans[-1][1])]
    fits = (
        w for w in _BIN_SECONDS if _count(spans, w) <= _USUAL_BINS and _count(whole, w) <= 4 * _USUAL_BINS
    )
    return next(fits, _BIN_SECONDS[-1])


def _count(spans: Spans, width: float) -> int:
    """Of the bins that these spans, which are in order and apart, reach."""
    ranges = [_bins(span, width) for span in spans]
    shared = sum(before.stop > after.start for before, after in itertools.pairwise(ranges))
    return sum(map(len, ranges)) - shared


def _time_before(spans: Spans, times: Floats) -> Floats:
    """How much of the spans lies before each time."""
    origin = times[0]  # clock times are too large to be summed as they are

    def passed(points: Floats) -> Floats:
        points = np.sort(points) - origin
        count = np.searchsorted(points, times - origin)
        return np.asarray(count * (times - origin) - np.r_[0, np.cumsum(points)][count])

    starts, ends = np.array(spans, np.float64).reshape(-1, 2).T
    return passed(starts) - passed(ends)


def _bin_name(start: float, by_clock: bool) -> str:
    if by_clock:
        return f"{datetime.fromtimestamp(start, UTC):%Y-%m-%d %H:%M:%S}"
    return str(timedelta(seconds=start))
