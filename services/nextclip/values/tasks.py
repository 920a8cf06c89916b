"""A clip that has been handed out."""

from dataclasses import dataclass
from datetime import datetime

from nextclip.values.detections import Detection

BATCH = "exported batch"
"""Who holds the clips that were exported to be labelled elsewhere."""


@dataclass(frozen=True)
class Task:
    """A clip that one annotator holds until `expire_time`."""

    id: str
    video: str
    start_frame: int
    end_frame: int
    labels: tuple[str, ...]
    suggestions: tuple[Detection, ...]
    reason: str
    annotator: str
    expire_time: datetime
    version: int
    """The project version that the detector behind this choice had learned from."""
    lag: int
    """How many versions newer the labels or the pool were when the task was handed out."""
    exact: bool
    """False if the pool was so large that most clips were ranked on a sample of it."""
    blind: bool = False
    """Someone else has answered this clip: show neither their answer nor suggestions."""
    strategy: str = ""
    """The one that chose it."""
    region: Detection | None = None
    """The suggestion that the strategy is least sure of, and so asks about."""


@dataclass(frozen=True)
class HeldClip:
    """A lease that has not run out."""

    task: str
    video: str
    start_frame: int
    end_frame: int
    labels: tuple[str, ...]
    annotator: str
    create_time: datetime
    """The clips of one `select`, or of one exported batch, share it."""
    expire_time: datetime
