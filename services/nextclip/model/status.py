"""How a project stands."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LabelStatus:
    label: str
    actions: int
    labelled_clips: int
    unlabelled_clips: int
    seconds_watched: float


@dataclass(frozen=True)
class Status:
    version: int
    videos: int
    clips: int
    seconds: float
    unfinished_videos: int
    """Decoded, but not in the pool yet: indexing is under way, or was interrupted."""
    leased_clips: int
    pending_rankings: int
    """Rankings in use that have not caught up with the labels yet."""
    labels: tuple[LabelStatus, ...]
