"""Tokens and projects."""

from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import tokens
from nextclip.values.calls import Done
from nextclip.values.errors import InvalidArgument
from nextclip.values.limits import check_name
from nextclip.values.requests.access import (
    CreateProjectRequest,
    CreateTokenRequest,
    ListProjectsRequest,
    ListTokensRequest,
    NewToken,
    ProjectNames,
    RevokeTokenRequest,
    Tokens,
)


@CreateTokenRequest.handler
def create_token(workspace: Workspace, request: CreateTokenRequest) -> NewToken:
    if request.token_role not in ("annotator", "admin"):
        raise InvalidArgument(f"A token's role is annotator or admin, not {request.token_role!r}.")
    with workspace.database.write() as db:
        return tokens.create(db, request.token_role, check_name(request.name, "token's name"))


@ListTokensRequest.handler
def list_tokens(workspace: Workspace, _: ListTokensRequest) -> Tokens:
    with workspace.database.read() as db:
        return Tokens(tuple(tokens.every(db)))


@RevokeTokenRequest.handler
def revoke_token(workspace: Workspace, request: RevokeTokenRequest) -> Done:
    with workspace.database.write() as db:
        tokens.revoke(db, request.id)
    return Done()


@CreateProjectRequest.handler
def create_project(workspace: Workspace, request: CreateProjectRequest) -> Done:
    workspace.machinery.deployment.open(request.name, create=True).close()
    return Done()


@ListProjectsRequest.handler
def list_projects(workspace: Workspace, _: ListProjectsRequest) -> ProjectNames:
    return ProjectNames(tuple(workspace.machinery.deployment.names()))
