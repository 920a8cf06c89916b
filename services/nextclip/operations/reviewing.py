"""What has been answered, what the detector would add, and how far each label has come."""

from dataclasses import dataclass
from itertools import accumulate

from nextclip.model.values import Annotation, Detection
from nextclip.operations.browsing import Clip, described
from nextclip.operations.insight import best_finds
from nextclip.operations.workspace import Workspace
from nextclip.store import annotations, browsing, history, progress, videos
from nextclip.store.history import HistoryFilter

_CURVE_POINTS = 200


@dataclass(frozen=True)
class Entry:
    annotation: Annotation
    replaced: bool
    """A later answer covers all of its frames."""
    video_id: str
    width: int
    height: int


@dataclass(frozen=True)
class History:
    total: int
    entries: tuple[Entry, ...]
    annotators: tuple[str, ...]


@dataclass(frozen=True)
class Find:
    clip: Clip
    detection: Detection


@dataclass(frozen=True)
class Effort:
    seconds_spent: float
    found: tuple[tuple[int, int], ...]
    """Answers given, and how many of them had the action, from the first to the last."""


def list_history(workspace: Workspace, wanted: HistoryFilter, before: int, limit: int) -> History:
    """Newest first."""
    with workspace.database.read() as db:
        total, video_of = history.newest(db, wanted, before, limit)
        replaced = history.replaced(db, video_of)
        entries = tuple(
            Entry(annotation, annotation.id in replaced, video.id, video.width, video.height)
            for annotation in reversed(annotations.with_ids(db, list(video_of)))
            if (video := videos.get(db, video_of[annotation.id]))
        )
        return History(total, entries, tuple(history.annotators(db)))


def list_finds(workspace: Workspace, label: str, count: int) -> list[Find]:
    """The best detections in frames that nobody has watched, and in clips that nobody holds."""
    asked = count
    while True:
        candidates = best_finds(workspace, label, asked := 2 * asked)
        with workspace.database.read() as db:
            leased = set(progress.leased_clips(db))
            stretches = browsing.stretches_of(db, (video_id for video_id, _ in candidates))
            fresh = [
                (clip, found)
                for video_id, found in candidates
                if not any(
                    name == label and seen.start < found.end_frame and found.start_frame < seen.end
                    for name, _, seen in stretches[video_id]
                )
                and (clip := browsing.holding(db, video_id, found.start_frame))
                and clip.id not in leased
            ][:count]
            if len(fresh) == count or len(candidates) < asked:
                clips = described(db, [clip for clip, _ in fresh])
                return [Find(clip, found) for clip, (_, found) in zip(clips, fresh, strict=True)]


def effort(workspace: Workspace, label: str) -> Effort:
    with workspace.database.read() as db:
        seconds, outcomes = history.seconds_spent(db, label), history.outcomes(db, label)
    found = list(enumerate(accumulate(map(int, outcomes), initial=0)))
    return Effort(seconds, (*found[: -1 : len(found) // _CURVE_POINTS + 1], found[-1]))
