"""Divides videos into train, val and test so that no recording is on two sides."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime

from nextclip.formats.clips import class_counts
from nextclip.formats.sheets import Sheet, labels_of
from nextclip.values.errors import InvalidArgument
from nextclip.values.recording_times import time_in_name

_NAMES = ("train", "val", "test")
_SAME_RECORDING = 5.0  # seconds between the end of one file and the start of the next


def shares_in(text: str) -> dict[str, float]:
    text = text or "80/20"
    parts = re.split(r"\s*[/,:]\s*", text.strip())
    if len(parts) > 3 or not all(re.fullmatch(r"\d{1,6}(\.\d+)?", p) for p in parts) or not float(parts[0]):
        raise InvalidArgument(
            f"A split is the shares of train, val and test, such as 70/15/15, not {text!r}."
        )
    total = sum(map(float, parts))
    return {name: float(part) / total for name, part in zip(_NAMES, parts, strict=False) if float(part)}


def assign(
    sheets: Sequence[Sheet], shares: dict[str, float], by_folder: bool, held_out: Collection[str]
) -> None:
    """Gives each sheet its recording and its split. A recording with a video that is held out is in test."""
    labels, members = labels_of(sheets), defaultdict(list)
    _name_recordings(sheets, by_folder)
    for sheet in sheets:
        members[sheet.recording].append(sheet)
    counts = {
        name: sum((class_counts(s, labels) for s in own), Counter[str]()) for name, own in members.items()
    }
    totals = sum(counts.values(), Counter[str]())
    placed: dict[str, Counter[str]] = defaultdict(Counter)

    def rarest(name: str) -> str:
        return min(counts[name], key=lambda label: (not label, totals[label], label), default="")

    def need(split: str, label: str) -> tuple[bool, float]:
        """Each split gets one recording of a label before any gets a second; then they go by their shares."""
        lacks = not placed[split][label]
        return lacks, shares[split] if lacks else shares[split] * totals[label] - placed[split][label]

    def turn(name: str) -> tuple[object, ...]:
        label = rarest(name)
        return not label, totals[label], -counts[name][label], hashlib.sha256(name.encode()).digest()

    for name in sorted(members, key=turn):
        label = rarest(name)
        held = any(sheet.video.row.id in held_out for sheet in members[name])
        split = "test" if held else max(shares, key=lambda split: need(split, label))
        placed[split] += counts[name]
        for sheet in members[name]:
            sheet.split = split


def _name_recordings(sheets: Sequence[Sheet], by_folder: bool) -> None:
    """Files whose clock times meet or overlap are one recording: its parts, or its cameras."""
    timed = []
    for sheet in sheets:
        video = sheet.video
        sheet.recording = video.name.rpartition("/")[0] * by_folder or video.name
        # A file's tags often tell when it was converted, so only a recorder's name for it counts.
        if not by_folder and (began := time_in_name(video.name)):
            timed.append(((began - datetime.min).total_seconds(), video.name, sheet))
    reach, first = 0.0, ""
    for start, name, sheet in sorted(timed, key=lambda each: each[:2]):
        first = first if start <= reach + _SAME_RECORDING else name
        sheet.recording, reach = first, max(reach, start + sheet.video.row.seconds)
