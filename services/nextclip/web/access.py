"""Signing in, and the project that a request may reach."""

import hashlib
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel

from nextclip.runtime.projects import Projects
from nextclip.runtime.workspace import Workspace
from nextclip.values.calls import Role
from nextclip.values.errors import LimitExceeded, Unavailable
from nextclip.values.settings import DEFAULT_PROJECT

router = APIRouter()

# A cookie, because an <img> or a download can send no header.
_TOKEN, _PROJECT = "nextclip-token", "nextclip-project"
_MONTH = 30 * 86400


def _projects(request: Request) -> Projects:
    projects: Projects = request.app.state.projects
    return projects


def _project_name(request: Request) -> str:
    return unquote(request.cookies.get(_PROJECT, "")) or DEFAULT_PROJECT


def _project_key(request: Request) -> str:
    """Tells apart the projects that one address has served, as a browser keeps unsent work for each."""
    projects = _projects(request)
    folder = "" if projects.tokens_required else projects.settings.project.resolve()
    return hashlib.sha256(repr((_project_name(request), str(folder))).encode()).hexdigest()[:12]


def admit(request: Request, role: Role) -> Workspace:
    token = unquote(request.cookies.get(_TOKEN, "")) or None
    try:
        workspace = _projects(request).admit(_project_name(request), token, role)
    except LimitExceeded as error:  # of calls a second, so the page should try again
        raise Unavailable(str(error)) from None
    if request.headers.get("nextclip-project-key") not in (None, _project_key(request)):
        raise Unavailable("This address now serves another project. Reload the page to work on that one.")
    return workspace


def _as_annotator(request: Request) -> Workspace:
    return admit(request, "annotator")


Admitted = Annotated[Workspace, Depends(_as_annotator)]
"""The caller's project."""


@dataclass(frozen=True)
class Session:
    project: str
    key: str
    signed_in: bool
    lease_seconds: float


class Credentials(BaseModel):
    project: str = ""
    token: str


@router.get("/session")
def session(request: Request, workspace: Admitted) -> Session:
    projects, name = _projects(request), _project_name(request)
    if name == DEFAULT_PROJECT and not projects.tokens_required:
        name = projects.settings.project.resolve().name
    return Session(name, _project_key(request), projects.tokens_required, workspace.settings.lease_seconds)


@router.post("/sign-in", status_code=204)
def sign_in(request: Request, response: Response, given: Credentials) -> None:
    project, token = given.project.strip() or DEFAULT_PROJECT, given.token.strip()
    _projects(request).admit(project, token, "annotator")
    secure = request.headers.get("origin", "").startswith("https:")  # TLS may end at an ingress
    for name, value in ((_TOKEN, token), (_PROJECT, project)):
        response.set_cookie(name, quote(value), _MONTH, secure=secure, httponly=True, samesite="strict")


@router.post("/sign-out", status_code=204)
def sign_out(response: Response) -> None:
    for name in (_TOKEN, _PROJECT):
        response.delete_cookie(name)
