"""The calls that store answers."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.labels import Action, Receipt


@dataclass(frozen=True)
class Answer:
    label: str
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class AnnotateRequest(Request[Receipt], role="annotator"):
    answers: tuple[Answer, ...]
    task: str = ""
    video: str = ""
    watched_start: int | None = None
    watched_end: int | None = None
    annotator: str = ""
    request_id: str = ""
    watched_all: bool = False
    based_on: int | None = None
    session: str = ""


@dataclass(frozen=True)
class MoveActionRequest(Request[Receipt], role="annotator"):
    video: str
    label: str
    action: Action
    to: str
    annotator: str = ""
    request_id: str = ""
    session: str = ""
