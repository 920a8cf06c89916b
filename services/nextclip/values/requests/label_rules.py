"""The calls that keep labels to a zone, and declare which exclude each other."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.detections import LabelRules
from nextclip.values.labels import Box


@dataclass(frozen=True)
class Rules:
    rules: tuple[LabelRules, ...]


@dataclass(frozen=True)
class ListLabelRulesRequest(Request[Rules], role="annotator"):
    pass


@dataclass(frozen=True)
class SetZoneRequest(Request[Rules]):
    label: str
    zone: Box | None = None


@dataclass(frozen=True)
class SetExclusiveRequest(Request[Rules]):
    labels: tuple[str, ...] = ()
    release: bool = False
