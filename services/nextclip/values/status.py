"""How a project stands."""

from dataclasses import dataclass

from nextclip.values.labels import Agreement


@dataclass(frozen=True)
class Interval:
    """An estimate with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """How far a label has come, and what to do next."""

    average_precision: float | None
    """The value of `quality`."""
    positives_left: float | None
    """The value of `left`."""
    advice: str
    enough: bool
    """Whether the advice is to stop."""
    current: bool = True
    """False if the labels or the pool have changed since."""
    quality: Interval | None = None
    """The average precision of the detector's finds in footage that it had not learned from."""
    basis: str = ""
    """What `quality` rests on."""
    left: Interval | None = None
    """The actions in footage that nobody has watched."""
    next_step: str = "label"
    """ "label", "find", "audit" or "report"."""


@dataclass(frozen=True)
class LabelStatus:
    label: str
    actions: int
    labelled_clips: int
    unlabelled_clips: int
    seconds_watched: float
    estimate: Estimate | None
    """Made with each ranking; None before the first."""
    conflicts: int = 0
    """Those that are not settled."""
    agreement: Agreement | None = None
    """Between two people on the same clips, if any have been given to two."""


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
    missing_videos: int = 0
    """Videos of the pool whose files are gone."""
    held_out_videos: int = 0


@dataclass(frozen=True)
class Milestone:
    """How a label stood after so much work."""

    seconds_spent: float
    quality: Interval
    basis: str
