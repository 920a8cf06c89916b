"""Long operations and dead jobs."""

from typing import cast

from nextclip.operations.paging import next_token, page_size, read_token
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import jobs, long_operations
from nextclip.values.jobs import JobKind
from nextclip.values.requests.job_control import (
    DeadJobs,
    GetOperationRequest,
    ListDeadJobsRequest,
    ListOperationsRequest,
    OneOperation,
    OperationPage,
    RetryDeadJobsRequest,
)


@ListDeadJobsRequest.handler
def list_dead_jobs(workspace: Workspace, _: ListDeadJobsRequest) -> DeadJobs:
    with workspace.database.read() as db:
        return DeadJobs(tuple(jobs.dead(db)))


@RetryDeadJobsRequest.handler
def retry_dead_jobs(workspace: Workspace, _: RetryDeadJobsRequest) -> DeadJobs:
    with workspace.database.write() as db:
        dead = jobs.dead(db)
        for job in dead:
            jobs.ask_for(db, cast(JobKind, job.kind), job.subject)
    workspace.jobs_added()
    return DeadJobs(tuple(dead))


@GetOperationRequest.handler
def get_operation(workspace: Workspace, request: GetOperationRequest) -> OneOperation:
    with workspace.database.read() as db:
        return OneOperation(long_operations.get(db, request.id))


@ListOperationsRequest.handler
def list_operations(workspace: Workspace, request: ListOperationsRequest) -> OperationPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, 0)
    with workspace.database.read() as db:
        found = long_operations.page(db, after, size)
    return OperationPage(tuple(found), next_token(found, size, lambda last: [last.id]))
