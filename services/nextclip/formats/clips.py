"""A training set: `split/label/clip.mp4`, with negatives in `background`, and a list of them in clips.csv."""

import re
import statistics
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nextclip.formats.frame_marks import marks_of, runs
from nextclip.formats.library import without_ending
from nextclip.formats.sheets import Entry, Sheet, labels_of
from nextclip.formats.table_writing import csv_bytes
from nextclip.media.previews import write_clips
from nextclip.values.errors import NotReady, UnreadableVideo
from nextclip.values.exchange import LARGEST_TRAINING_SET
from nextclip.values.limits import check_count

_BACKGROUND = "background"
_HEADINGS = ("path", "label", "split", "recording", "video", "start_frame", "end_frame", *"xywh", "source")
_ENCODERS = 2


class _Clip(NamedTuple):
    sheet: Sheet
    entry: Entry
    """A negative has no label."""

    @property
    def split(self) -> str:
        return "conflicts" if self.entry.conflict else self.sheet.split


def class_counts(sheet: Sheet, labels: list[str]) -> Counter[str]:
    """What a video brings to its split: its actions of each label, and "" if it has negatives."""
    counts = Counter(entry.label for entry in sheet.entries if not entry.conflict)
    return counts + Counter({"": bool(_empty_stretches(sheet, labels))})


def _empty_stretches(sheet: Sheet, labels: list[str]) -> list[list[int]]:
    """The frames that were watched for every label, and show none."""
    if sheet.scored or {label for label, _ in sheet.viewings} != set(labels):
        return []
    return runs(np.logical_and.reduce([marks_of(sheet, label) == 0 for label in labels]))


def _clips(sheets: Sequence[Sheet]) -> list[_Clip]:
    """Negatives are as many as the actions and as long as the usual one, so length gives nothing away."""
    labels, clips = labels_of(sheets), [_Clip(sheet, entry) for sheet in sheets for entry in sheet.entries]
    if not clips:
        raise NotReady("There is no action to make a training set of.")
    seconds = statistics.median((e.end_frame - e.start_frame) / sheet.rate for sheet, e in clips)
    negatives: dict[str, list[_Clip]] = defaultdict(list)
    for sheet in sheets:
        length = max(round(seconds * sheet.rate), 1)
        for start, end in _empty_stretches(sheet, labels):
            firsts = range(start, end - (length + 1) // 2 + 1, length)
            negatives[sheet.split] += [_Clip(sheet, Entry("", at, min(at + length, end))) for at in firsts]
    actions = Counter(clip.split for clip in clips)
    for split, found in negatives.items():
        count = min(len(found), max(actions[split], 1))
        clips += [found[(2 * at + 1) * len(found) // (2 * count)] for at in range(count)]
    return clips


def _folders(labels: list[str]) -> dict[str, str]:
    """Names that differ on every file system."""
    folders: dict[str, str] = {}
    for label in [*labels, ""]:
        name = _file_name(label) if label else _BACKGROUND
        while name.casefold() in map(str.casefold, folders.values()):
            name += "_"
        folders[label] = name
    return folders


def _file_name(text: str) -> str:
    name = re.sub(r"[^\w .()+-]", "_", text).encode()[-150:].decode(errors="ignore").strip(" .") or "_"
    return f"{name}_" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name.lower()) else name


def files(sheets: Sequence[Sheet]) -> dict[str, bytes]:
    clips = _clips(sheets)
    classes = sorted({clip.entry.label for clip in clips if not clip.entry.conflict})
    folders = _folders(labels_of(sheets))
    by_video: dict[str, dict[str, _Clip]] = defaultdict(dict)
    for number, clip in enumerate(clips, 1):
        video, (label, start, end) = clip.sheet.video, clip.entry[:3]
        name = f"{number:05}_{_file_name(without_ending(video.name))}_{start}-{end}.mp4"
        by_video[video.row.id][f"{clip.split}/{folders[label]}/{name}"] = clip
    # Loaders number the classes by the folders that they find, so every split has them all.
    found = {
        f"{split}/{folders[label]}/": b"" for split in sorted({s.split for s in sheets}) for label in classes
    }
    size, encoders = 0, ThreadPoolExecutor(_ENCODERS)
    try:
        for encoded in encoders.map(_encoded, by_video.values()):
            found |= encoded
            size += sum(map(len, encoded.values()))
            check_count(
                size, LARGEST_TRAINING_SET, "bytes of clips (export one --label or --video at a time)"
            )
    finally:
        encoders.shutdown(cancel_futures=True)
    if not size:
        raise NotReady(" ".join(["No clip could be cut.", *[s.failure for s in sheets if s.failure][:3]]))
    rows = (_row(path, clip) for own in by_video.values() for path, clip in own.items() if path in found)
    return {"clips.csv": csv_bytes(_HEADINGS, rows)} | found


def _row(path: str, clip: _Clip) -> list[object]:
    sheet, entry = clip
    place = [
        sheet.recording,
        sheet.video.name,
        entry.start_frame,
        entry.end_frame,
        *(entry.box or [None] * 4),
    ]
    return [path, entry.label, clip.split, *place, entry.source or "person"]


def _encoded(clips: dict[str, _Clip]) -> dict[str, bytes]:
    sheet = next(iter(clips.values())).sheet
    with tempfile.TemporaryDirectory() as scratch:
        targets = {path: Path(scratch, f"{at}.mp4") for at, path in enumerate(clips)}
        spans = [
            (clip.entry.start_frame, clip.entry.end_frame, targets[path]) for path, clip in clips.items()
        ]
        try:
            write_clips(sheet.original(), sheet.video.timeline, spans)
        except (NotReady, UnreadableVideo) as error:
            sheet.failure = f"The clips of {sheet.video.name} were left out: {str(error).rstrip('.')}."
            return {}
        return {path: target.read_bytes() for path, target in targets.items()}


def notes(sheets: Sequence[Sheet]) -> Iterator[str]:
    clips = [clip for clip in _clips(sheets) if not (clip.entry.conflict or clip.sheet.failure)]
    yield from (sheet.failure for sheet in sheets if sheet.failure)
    counts, classes = Counter(clip.split for clip in clips), {clip.entry.label for clip in clips}
    yield "Clips: " + ", ".join(f"{count:,} in {split}" for split, count in counts.most_common()) + "."
    if len({sheet.recording for sheet in sheets}) == 1:
        yield "All are of one recording, which stays on one side. Label another to validate on."
    if "" not in classes and not any(sheet.scored for sheet in sheets):
        yield "There are no negatives: no stretch was watched for every label and shows none."
    for split in counts:
        if lacking := classes - {clip.entry.label for clip in clips if clip.split == split}:
            yield f"{split} has no clip of {', '.join(sorted(label or _BACKGROUND for label in lacking))}."
