"""The calls for long operations and dead jobs."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.indexing import IndexState
from nextclip.values.jobs import DeadJob, Operation


@dataclass(frozen=True)
class DeadJobs:
    jobs: tuple[DeadJob, ...]


@dataclass(frozen=True)
class ListDeadJobsRequest(Request[DeadJobs]):
    pass


@dataclass(frozen=True)
class RetryDeadJobsRequest(Request[DeadJobs]):
    pass


@dataclass(frozen=True)
class OneOperation:
    operation: Operation


@dataclass(frozen=True)
class GetOperationRequest(Request[OneOperation]):
    id: int


@dataclass(frozen=True)
class OperationPage:
    operations: tuple[Operation, ...]
    next_page_token: str


@dataclass(frozen=True)
class ListOperationsRequest(Request[OperationPage]):
    page_size: int = 0
    page_token: str = ""


@dataclass(frozen=True)
class CancelOperationRequest(Request[OneOperation]):
    id: int


@dataclass(frozen=True)
class GetIndexingRequest(Request[IndexState], role="annotator"):
    pass
