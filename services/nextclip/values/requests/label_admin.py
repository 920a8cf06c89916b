"""The calls that look after a project's labels."""

from dataclasses import dataclass

from nextclip.values.calls import Done, Request
from nextclip.values.labels import Label, Receipt


@dataclass(frozen=True)
class LabelList:
    labels: tuple[Label, ...]
    blind_share: float


@dataclass(frozen=True)
class ListLabelsRequest(Request[LabelList], role="annotator"):
    pass


@dataclass(frozen=True)
class LabelName:
    name: str


@dataclass(frozen=True)
class CreateLabelRequest(Request[LabelName], role="annotator"):
    label: str


@dataclass(frozen=True)
class Renamed:
    name: str
    merged: bool
    version: int


@dataclass(frozen=True)
class RenameLabelRequest(Request[Renamed]):
    label: str
    to: str
    request_id: str = ""
    never_merge: bool = False


@dataclass(frozen=True)
class DeleteLabelRequest(Request[Receipt]):
    label: str
    request_id: str = ""


@dataclass(frozen=True)
class SetBlindShareRequest(Request[Done]):
    share: float
