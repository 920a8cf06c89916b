"""The client's calls for long operations and dead jobs."""

from nextclip.client.calls import Calls
from nextclip.values.jobs import DeadJob, Operation
from nextclip.values.requests.job_control import (
    ListDeadJobsRequest,
    ListOperationsRequest,
    RetryDeadJobsRequest,
)


class JobCalls(Calls):
    def operations(self) -> list[Operation]:
        """The additions that a server was asked for, oldest first, with how far each has come."""
        return [operation for page in self._pages(ListOperationsRequest()) for operation in page.operations]

    def dead_jobs(self) -> list[DeadJob]:
        return list(self._backend.call(ListDeadJobsRequest()).jobs)

    def retry_dead_jobs(self) -> list[DeadJob]:
        return list(self._backend.call(RetryDeadJobsRequest()).jobs)
