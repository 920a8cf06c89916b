"""The calls that store and withdraw answers."""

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


@dataclass(frozen=True)
class WithdrawRequest(Request[Receipt], role="annotator"):
    annotation: int
    request_id: str = ""
