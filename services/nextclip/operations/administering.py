"""Projects, tokens, operations and dead jobs."""

from typing import cast

from nextclip.model import admin
from nextclip.model.calls import Done
from nextclip.model.errors import InvalidArgument
from nextclip.model.jobs import JobKind
from nextclip.model.limits import check_name
from nextclip.operations.listing import next_token, page_size, read_token
from nextclip.operations.workspace import Workspace
from nextclip.store import jobs, long_operations, tokens


def create_token(workspace: Workspace, request: admin.CreateTokenRequest) -> admin.NewToken:
    if request.token_role not in ("annotator", "admin"):
        raise InvalidArgument(f"A token's role is annotator or admin, not {request.token_role!r}.")
    with workspace.database.write() as db:
        return tokens.create(db, request.token_role, check_name(request.name, "token's name"))


def list_tokens(workspace: Workspace, _: admin.ListTokensRequest) -> admin.Tokens:
    with workspace.database.read() as db:
        return admin.Tokens(tuple(tokens.every(db)))


def revoke_token(workspace: Workspace, request: admin.RevokeTokenRequest) -> Done:
    with workspace.database.write() as db:
        tokens.revoke(db, request.id)
    return Done()


def create_project(workspace: Workspace, request: admin.CreateProjectRequest) -> Done:
    workspace.machinery.deployment.open(request.name, create=True).close()
    return Done()


def list_projects(workspace: Workspace, _: admin.ListProjectsRequest) -> admin.ProjectNames:
    return admin.ProjectNames(tuple(workspace.machinery.deployment.names()))


def list_dead_jobs(workspace: Workspace, _: admin.ListDeadJobsRequest) -> admin.DeadJobs:
    with workspace.database.read() as db:
        return admin.DeadJobs(tuple(jobs.dead(db)))


def retry_dead_jobs(workspace: Workspace, _: admin.RetryDeadJobsRequest) -> admin.DeadJobs:
    with workspace.database.write() as db:
        dead = jobs.dead(db)
        for job in dead:
            jobs.ask_for(db, cast(JobKind, job.kind), job.subject)
    workspace.jobs_added()
    return admin.DeadJobs(tuple(dead))


def get_operation(workspace: Workspace, request: admin.GetOperationRequest) -> admin.OneOperation:
    with workspace.database.read() as db:
        return admin.OneOperation(long_operations.get(db, request.id))


def list_operations(workspace: Workspace, request: admin.ListOperationsRequest) -> admin.OperationPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, 0)
    with workspace.database.read() as db:
        found = long_operations.page(db, after, size)
    return admin.OperationPage(tuple(found), next_token(found, size, lambda last: [last.id]))
