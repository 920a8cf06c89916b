"""The call that saves detectors as one file."""

from dataclasses import dataclass, field

from nextclip.values.calls import Request


@dataclass(frozen=True)
class DetectorFile:
    labels: tuple[str, ...]
    content: bytes = field(repr=False)
    download: str


@dataclass(frozen=True)
class SaveDetectorRequest(Request[DetectorFile]):
    labels: tuple[str, ...] = ()
