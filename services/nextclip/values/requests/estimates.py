"""The call that brings estimates up to date."""

from dataclasses import dataclass

from nextclip.values.calls import Done, Request


@dataclass(frozen=True)
class RefreshEstimatesRequest(Request[Done], role="annotator", whole_pool=True):
    pass
