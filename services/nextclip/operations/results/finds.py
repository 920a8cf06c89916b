"""The detector's best finds in footage that nobody has watched."""

from dataclasses import dataclass

from nextclip.operations.labels.pool_clips import Clip, described
from nextclip.operations.results.scores import best_finds
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import clip_lists, progress
from nextclip.values.detections import Detection


@dataclass(frozen=True)
class Find:
    clip: Clip
    detection: Detection


def list_finds(workspace: Workspace, label: str, count: int) -> list[Find]:
    """The best detections in frames that nobody has watched, and in clips that nobody holds."""
    asked = count
    while True:
        candidates = best_finds(workspace, label, asked := 2 * asked)
        with workspace.database.read() as db:
            leased = set(progress.leased_clips(db))
            stretches = clip_lists.stretches_of(db, (video_id for video_id, _ in candidates))
            fresh = [
                (clip, found)
                for video_id, found in candidates
                if not any(
                    name == label and seen.start < found.end_frame and found.start_frame < seen.end
                    for name, _, seen in stretches[video_id]
                )
                and (clip := clip_lists.holding(db, video_id, found.start_frame))
                and clip.id not in leased
            ][:count]
            if len(fresh) == count or len(candidates) < asked:
                clips = described(db, [clip for clip, _ in fresh])
                return [Find(clip, found) for clip, (_, found) in zip(clips, fresh, strict=True)]
