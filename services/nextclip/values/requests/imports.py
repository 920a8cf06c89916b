"""The call that reads labels from a file."""

from dataclasses import dataclass, field

from nextclip.values.calls import Request
from nextclip.values.exchange import (
    ImportOptions,
    ImportReport,
)


@dataclass(frozen=True)
class ImportRequest(Request[ImportReport]):
    name: str
    content: bytes = field(default=b"", repr=False)
    upload: str = ""
    options: ImportOptions = field(default_factory=ImportOptions)
