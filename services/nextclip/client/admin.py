"""The client's calls for tokens and projects."""

from typing import Literal

from nextclip.client.calls import Calls
from nextclip.values.requests.access import (
    CreateProjectRequest,
    CreateTokenRequest,
    ListProjectsRequest,
    ListTokensRequest,
    NewToken,
    RevokeTokenRequest,
    Token,
)


class AdminCalls(Calls):
    def create_token(self, role: Literal["annotator", "admin"], name: str = "") -> NewToken:
        """Only its hash is stored, so its `secret` cannot be had again."""
        return self._backend.call(CreateTokenRequest(role, name))

    def tokens(self) -> list[Token]:
        return list(self._backend.call(ListTokensRequest()).tokens)

    def revoke_token(self, token_id: str) -> None:
        self._backend.call(RevokeTokenRequest(token_id))

    def create_project(self, name: str) -> None:
        """Make another project beside this one. Where there are tokens, it takes the operator's."""
        self._backend.call(CreateProjectRequest(name))

    def projects(self) -> list[str]:
        return list(self._backend.call(ListProjectsRequest()).names)
