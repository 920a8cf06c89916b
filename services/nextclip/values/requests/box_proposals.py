"""The call that turns a click into a box."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.labels import Box


@dataclass(frozen=True)
class ProposedBoxes:
    boxes: tuple[Box, ...]
    """The likeliest first."""


@dataclass(frozen=True)
class ProposeBoxRequest(Request[ProposedBoxes], role="annotator"):
    video: str
    frame: int
    x: float
    y: float
