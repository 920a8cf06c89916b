"""A clip that has been handed out."""

from dataclasses import dataclass
from datetime import datetime

from nextclip.values.detections import Detection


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
