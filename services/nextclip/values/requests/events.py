"""The call that lists what happened."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.events import Event


@dataclass(frozen=True)
class Events:
    events: tuple[Event, ...]
    threshold: float


@dataclass(frozen=True)
class ListEventsRequest(Request[Events], role="annotator", whole_pool=True):
    label: str
    video: str = ""
    threshold: float | None = None
    recall: float | None = None
    precision: float | None = None
