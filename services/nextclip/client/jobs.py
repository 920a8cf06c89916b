"""The client's calls for long operations and dead jobs."""

from nextclip.client.calls import Calls
from nextclip.values.indexing import IndexState
from nextclip.values.jobs import DeadJob, Operation
from nextclip.values.requests.job_control import (
    CancelOperationRequest,
    GetIndexingRequest,
    ListDeadJobsRequest,
    ListOperationsRequest,
    RetryDeadJobsRequest,
)


class JobCalls(Calls):
    def operations(self) -> list[Operation]:
        """The additions that a server was asked for, oldest first, with how far each has come."""
        return [operation for page in self._pages(ListOperationsRequest()) for operation in page.operations]

    def cancel(self, operation: int) -> Operation:
        """Stop an operation. What it has indexed stays, and adding the files again resumes it."""
        return self._backend.call(CancelOperationRequest(operation)).operation

    def indexing(self) -> IndexState:
        """How far indexing has come, and how long it will take."""
        return self._backend.call(GetIndexingRequest())

    def dead_jobs(self) -> list[DeadJob]:
        return list(self._backend.call(ListDeadJobsRequest()).jobs)

    def retry_dead_jobs(self) -> list[DeadJob]:
        return list(self._backend.call(RetryDeadJobsRequest()).jobs)
