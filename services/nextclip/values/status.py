"""How a project stands."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    """How good a label's detector probably is."""

    average_precision: float | None
    """Of its ranking of clips like the pool's; None while there are too few labels to tell."""
    positives_left: float | None
    """How many unlabelled clips probably show the action."""
    advice: str
    enough: bool
    """Whether the advice is to stop."""
    current: bool = True
    """False if the labels or the pool have changed since."""


@dataclass(frozen=True)
class LabelStatus:
    label: str
    actions: int
    labelled_clips: int
    unlabelled_clips: int
    seconds_watched: float
    estimate: Estimate | None
    """Made with each ranking; None before the first."""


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
    model: str
    """The appearance model, or "none" in a motion-only project; empty until videos are indexed."""
    videos_without_streams: int
    """Videos that the learned detector cannot use yet. `add` indexes them, if their files can be found."""
    videos_with_embeddings: int
    """Videos that have embeddings of the user's own."""
