"""The client's calls for running a deployment."""

from typing import Literal

from nextclip.client.calls import Calls
from nextclip.model import admin
from nextclip.model.jobs import DeadJob, Operation


class AdminCalls(Calls):
    def create_token(self, role: Literal["annotator", "admin"], name: str = "") -> admin.NewToken:
        """Only its hash is stored, so its `secret` cannot be had again."""
        return self._backend.call(admin.CreateTokenRequest(role, name))

    def tokens(self) -> list[admin.Token]:
        return list(self._backend.call(admin.ListTokensRequest()).tokens)

    def revoke_token(self, token_id: str) -> None:
        self._backend.call(admin.RevokeTokenRequest(token_id))

    def create_project(self, name: str) -> None:
        """Make another project beside this one. Where there are tokens, it takes the operator's."""
        self._backend.call(admin.CreateProjectRequest(name))

    def projects(self) -> list[str]:
        return list(self._backend.call(admin.ListProjectsRequest()).names)

    def operations(self) -> list[Operation]:
        """The additions that a server was asked for, oldest first, with how far each has come."""
        return [
            operation for page in self._pages(admin.ListOperationsRequest()) for operation in page.operations
        ]

    def dead_jobs(self) -> list[DeadJob]:
        return list(self._backend.call(admin.ListDeadJobsRequest()).jobs)

    def retry_dead_jobs(self) -> list[DeadJob]:
        return list(self._backend.call(admin.RetryDeadJobsRequest()).jobs)
