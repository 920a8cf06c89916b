"""What a detector has found."""

from dataclasses import dataclass

from nextclip.values.labels import Box


@dataclass(frozen=True)
class Detection:
    """An action that the detector believes in. It is never a label until someone sends it back as one."""

    label: str
    start_frame: int
    end_frame: int
    box: Box | None
    score: float
    """From 0 to 1, comparable across videos."""
