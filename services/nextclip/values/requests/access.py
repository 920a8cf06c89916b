"""The calls for tokens and projects."""

from dataclasses import dataclass
from datetime import datetime

from nextclip.values.calls import Done, Request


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
class CreateTokenRequest(Request[NewToken]):
    token_role: str
    name: str = ""


@dataclass(frozen=True)
class Tokens:
    tokens: tuple[Token, ...]


@dataclass(frozen=True)
class ListTokensRequest(Request[Tokens]):
    pass


@dataclass(frozen=True)
class RevokeTokenRequest(Request[Done]):
    id: str


@dataclass(frozen=True)
class CreateProjectRequest(Request[Done], role="operator"):
    name: str


@dataclass(frozen=True)
class ProjectNames:
    names: tuple[str, ...]


@dataclass(frozen=True)
class ListProjectsRequest(Request[ProjectNames], role="operator"):
    pass
