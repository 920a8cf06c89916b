"""The call for a label's quality against the work that went into it."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.status import Milestone


@dataclass(frozen=True)
class Effort:
    seconds_spent: float
    milestones: tuple[Milestone, ...]


@dataclass(frozen=True)
class GetEffortRequest(Request[Effort], role="annotator"):
    label: str
