"""The calls that run a deployment, and their answers."""

from dataclasses import dataclass
from datetime import datetime

from nextclip.model.calls import Done, Request
from nextclip.model.jobs import DeadJob, Operation


@dataclass(frozen=True)
class Token:
    id: str
    name: str
    role: str
    create_time: datetime


@dataclass(frozen=True)
class NewToken:
    id: str
    secret: str
    """Shown this once."""


@dataclass(frozen=True)
class CreateTokenRequest(Request[NewToken], handler="administering:create_token"):
    token_role: str
    name: str = ""


@dataclass(frozen=True)
class Tokens:
    tokens: tuple[Token, ...]


@dataclass(frozen=True)
class ListTokensRequest(Request[Tokens], handler="administering:list_tokens"):
    pass


@dataclass(frozen=True)
class RevokeTokenRequest(Request[Done], handler="administering:revoke_token"):
    id: str


@dataclass(frozen=True)
class CreateProjectRequest(Request[Done], handler="administering:create_project", role="operator"):
    name: str


@dataclass(frozen=True)
class ProjectNames:
    names: tuple[str, ...]


@dataclass(frozen=True)
class ListProjectsRequest(Request[ProjectNames], handler="administering:list_projects", role="operator"):
    pass


@dataclass(frozen=True)
class DeadJobs:
    jobs: tuple[DeadJob, ...]


@dataclass(frozen=True)
class ListDeadJobsRequest(Request[DeadJobs], handler="administering:list_dead_jobs"):
    pass


@dataclass(frozen=True)
class RetryDeadJobsRequest(Request[DeadJobs], handler="administering:retry_dead_jobs"):
    pass


@dataclass(frozen=True)
class OneOperation:
    operation: Operation


@dataclass(frozen=True)
class GetOperationRequest(Request[OneOperation], handler="administering:get_operation"):
    id: int


@dataclass(frozen=True)
class OperationPage:
    operations: tuple[Operation, ...]
    next_page_token: str


@dataclass(frozen=True)
class ListOperationsRequest(Request[OperationPage], handler="administering:list_operations"):
    page_size: int = 0
    page_token: str = ""
