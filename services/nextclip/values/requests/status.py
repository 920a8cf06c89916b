"""The call that says how a project stands."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.status import Status


@dataclass(frozen=True)
class GetStatusRequest(Request[Status], role="annotator"):
    pass
