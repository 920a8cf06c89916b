"""Signing in, and the project that a request may reach."""

import hashlib
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel

from nextclip.runtime.projects import Projects
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables.tokens import Holder
from nextclip.values.calls import Role
from nextclip.values.errors import LimitExceeded, Unauthenticated, Unavailable
from nextclip.values.settings import DEFAULT_PROJECT
from nextclip.values.text import check_text

router = APIRouter()

# A cookie, because an <img> or a download can send no header.
_TOKEN, _PROJECT = "nextclip-token", "nextclip-project"
_MONTH = 30 * 86400


def _projects(request: Request) -> Projects:
    projects: Projects = request.app.state.projects
    return projects


def _project_name(request: Request) -> str:
    return unquote(request.cookies.get(_PROJECT, "")) or DEFAULT_PROJECT


def _shown_name(projects: Projects, name: str) -> str:
    """A folder's only project is known to its people by the folder's name."""
    in_a_folder = not projects.settings.database_url.get_secret_value()
    return projects.settings.project.resolve().name if name == DEFAULT_PROJECT and in_a_folder else name


def _key(request: Request, holder: Holder) -> str:
    """Tells apart the projects that one address has served, and their people.

    A browser keeps unsent work under it, so that none is stored in another project or under another token.
    """
    settings = _projects(request).settings
    folder = "" if settings.database_url.get_secret_value() else settings.project.resolve()
    project = hashlib.sha256(repr((_project_name(request), str(folder))).encode()).hexdigest()[:12]
    return f"{project}-{holder.token_id}" if holder.token_id else project


def _identify(request: Request, role: Role) -> Holder:
    token = unquote(request.cookies.get(_TOKEN, "")) or None
    try:
        holder = _projects(request).identify(_project_name(request), token, "annotator")
    except LimitExceeded as error:  # of calls a second, so the page should try again
        raise Unavailable(str(error)) from None
    except Unauthenticated:
        if token:
            raise
        raise Unauthenticated("Sign in with a token.") from None
    key = _key(request, holder)
    sent = request.headers.get("nextclip-project-key", key)
    if sent.partition("-")[0] != key.partition("-")[0]:
        raise Unavailable("This address now serves another project. Reload the page to work on that one.")
    if sent != key:
        raise Unauthenticated("Someone else has signed in with this browser. Sign in again to go on.")
    holder.check_role(role)
    return holder


def admit(request: Request, role: Role) -> Workspace:
    _identify(request, role)
    return _projects(request).open(_project_name(request))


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
    person: str
    name: str
    """The id and the name of the token, or empty."""
    role: Role


class Credentials(BaseModel):
    project: str = ""
    token: str


@router.get("/session")
def session(request: Request) -> Session:
    projects, holder = _projects(request), _identify(request, "annotator")
    name = _project_name(request)
    return Session(
        project=_shown_name(projects, projects.open(name).folder.name),
        key=_key(request, holder),
        signed_in=bool(holder.token_id),
        lease_seconds=projects.settings.lease_seconds,
        person=holder.token_id,
        name=holder.name,
        role=holder.role,
    )


@router.post("/sign-in", status_code=204)
def sign_in(request: Request, response: Response, given: Credentials) -> None:
    projects = _projects(request)
    project, token = check_text(given.project.strip(), "project") or DEFAULT_PROJECT, given.token.strip()
    if (
        project == _shown_name(projects, DEFAULT_PROJECT)
        and project not in projects.machinery.deployment.names()
    ):
        project = DEFAULT_PROJECT
    projects.admit(project, check_text(token, "token"), "annotator")
    secure = request.headers.get("origin", "").startswith("https:")  # TLS may end at an ingress
    for name, value in ((_TOKEN, token), (_PROJECT, project)):
        response.set_cookie(name, quote(value), _MONTH, secure=secure, httponly=True, samesite="strict")


@router.post("/sign-out", status_code=204)
def sign_out(response: Response) -> None:
    for name in (_TOKEN, _PROJECT):
        response.delete_cookie(name)
