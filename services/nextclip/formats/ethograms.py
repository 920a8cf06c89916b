"""What BORIS and ELAN share: bouts on the clock of an observation, which plays one or more videos."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from nextclip.formats.findings import LATE_SECONDS, Findings
from nextclip.formats.numbers import plain
from nextclip.formats.sheets import Entry, Sheet
from nextclip.values.errors import InvalidArgument, OutsideVideo
from nextclip.values.labels import Action, Box

_ROUNDING = 0.001  # seconds; both tools keep milliseconds, so an instant may fall just before its frame
_SLIVER = 0.01  # seconds; a bout that reaches no further into a video is not in it
_MARK = "nextclip"
_BOX = re.compile(r"box=" + ",".join([r"(-?\d{1,9}(?:\.\d+)?(?:e-\d\d?)?)"] * 4))


class Bout(NamedTuple):
    label: str
    start: float
    end: float
    """Seconds. They are the same for a point event."""
    remark: str
    place: str


class Media(NamedTuple):
    video: int
    """Its position in the findings, or -1."""
    start: float
    """The second of the observation at which it begins."""
    length: float
    """NaN if nobody knows."""


def media(findings: Findings, video: int, start: float, length: float | None = None) -> Media:
    """Its length is what the tool measured, or else the video's."""
    own = findings.videos[video].row.seconds if video >= 0 else math.nan
    return Media(video, start, length if length and length > 0 else own)


def playlist(findings: Findings, files: Iterable[tuple[int, float | None]], start: float) -> list[Media]:
    """Videos, with the lengths that the tool measured, played one after another."""
    played = []
    for video, length in files:
        if video >= 0 and math.isnan(start):
            raise InvalidArgument(
                f"{findings.videos[video].name} plays after a file of unknown length. Add that one."
            )
        played.append(media(findings, video, start, length))
        start += played[-1].length
    return played


def add_bouts(
    findings: Findings,
    bouts: Sequence[Bout],
    played: Sequence[Media],
    place: str,
    interval: tuple[float, float] | None = None,
    stated: Sequence[tuple[str, int, int]] = (),
) -> None:
    """A bout is an action in each video that plays during it. `interval` is the part that was observed."""
    scored = [bout for bout in bouts if bout.remark.startswith(_MARK) and "score=" in bout.remark]
    if scored and findings.skips_detections(len(scored)):
        left_out = set(scored)
        bouts = [bout for bout in bouts if bout not in left_out]
    times = np.array([bout[1:3] for bout in bouts], np.float64).reshape(-1, 2) - findings.options.offset
    _check_times(findings, bouts, times, played)
    times[times[:, 0] == times[:, 1]] += _ROUNDING
    placed = np.zeros(len(bouts), np.bool_)
    for each in played:
        if each.video < 0:
            placed |= ~((times[:, 1] < each.start) | (times[:, 0] > each.start + each.length))  # and reported
            continue
        footage, own = findings.videos[each.video], times - each.start
        last = not any(other.start > each.start for other in played)
        length = min(each.length, footage.row.seconds) + last * 2 * _ROUNDING
        shared = np.minimum(own[:, 1], length) - np.maximum(own[:, 0], 0)
        wholly = (own[:, 0] >= 0) & (own[:, 0] < length) & (own[:, 1] <= length)
        inside = np.flatnonzero(wholly | (shared > _SLIVER))
        placed[inside] = True
        frames = findings.frames_between(each.video, own[inside]).tolist()
        actions = [
            (bouts[at].label, Action(start, end, _box(bouts[at].remark)))
            for at, (start, end) in zip(inside.tolist(), frames, strict=True)
        ]
        within = (0, footage.row.frames)
        if interval:
            observed = np.array([interval]) - findings.options.offset - each.start
            if observed[0, 1] <= 0 or observed[0, 0] >= length:
                continue
            first, after = findings.frames_between(each.video, observed)[0].tolist()
            within = min([first, *(span[0] for span in frames)]), max([after, *(span[1] for span in frames)])
        findings.mentioned.update([] if scored and not bouts else [(each.video, *within)])
        findings.add_answer(each.video, actions, within, stated, place)
    findings.notes["{} left out, as no video plays at that time.|event"] += int((~placed).sum())


def _check_times(
    findings: Findings, bouts: Sequence[Bout], times: np.ndarray, played: Sequence[Media]
) -> None:
    """Times beyond all of the videos mean that these are other videos, or another clock."""
    ends = [
        each.start
        + (min(each.length, findings.videos[each.video].row.seconds) if each.video >= 0 else each.length)
        for each in played
    ]
    first = min((each.start for each in played), default=-math.inf)
    last = math.inf if not ends or any(map(math.isnan, ends)) else max(ends)
    wrong = ~(
        (times[:, 0] >= first - LATE_SECONDS) & (times[:, 1] <= last + LATE_SECONDS) & (times[:, 0] <= last)
    )
    for at in np.flatnonzero(wrong | (times[:, 1] < times[:, 0]))[:1].tolist():
        _, start, end, _, place = bouts[at]
        if end < start:
            raise InvalidArgument(f"{place}: the span ends at {end:g} s, before its start, {start:g} s.")
        raise OutsideVideo(
            f"{place}: {start:g} s to {end:g} s is outside the videos, which play from {first:g} s to "
            f"{last:.2f} s. If they were cut from longer ones, give --offset."
        )


def _box(remark: str) -> Box | None:
    found = _BOX.search(remark) if remark.startswith(_MARK) else None
    return Box(*map(float, found.groups())) if found else None


def remark(entry: Entry) -> str:
    """What the tools have no field for, as a comment that they keep."""
    parts = [f"box={','.join(map(plain, entry.box))}"] if entry.box else []
    parts += [f"{name}={value}" for name, value in entry.marks.items()]
    return " ".join([_MARK, *parts]) if parts else ""


def milliseconds(sheet: Sheet, entry: Entry) -> tuple[int, int]:
    start, end = np.rint(sheet.video.seconds[[entry.start_frame, entry.end_frame]] * 1000).tolist()
    return int(start), int(max(end, start + 1))


def lanes(entries: Iterable[Entry]) -> list[tuple[int, Entry]]:
    """In order of time, each with a lane in which none of its label overlap. Neither tool allows that."""
    placed, free_from = [], dict[str, list[int]]()
    for entry in sorted(entries, key=lambda entry: (entry.start_frame, entry.end_frame)):
        ends = free_from.setdefault(entry.label, [])
        lane = next((at for at, end in enumerate(ends) if end <= entry.start_frame), len(ends))
        ends[lane : lane + 1] = [entry.end_frame]
        placed.append((lane, entry))
    return placed
