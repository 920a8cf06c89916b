"""The calls for a label's figures, and for the files that present them."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.reports import Report


@dataclass(frozen=True)
class OneReport:
    report: Report


@dataclass(frozen=True)
class GetReportRequest(Request[OneReport], role="annotator", whole_pool=True):
    label: str
    threshold: float | None = None
    recall: float | None = None
    precision: float | None = None
    bin_seconds: float | None = None


@dataclass(frozen=True)
class ReportFiles:
    content: bytes
    download: str = ""


@dataclass(frozen=True)
class WriteReportRequest(Request[ReportFiles], role="annotator", whole_pool=True):
    labels: tuple[str, ...] = ()
    threshold: float | None = None
    recall: float | None = None
    precision: float | None = None
    bin_seconds: float | None = None
