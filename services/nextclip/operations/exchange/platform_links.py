"""Keeps the list of links to labelling platforms. `nextclip.platforms` does the talking."""

import re
from dataclasses import replace

from nextclip.runtime.workspace import Workspace
from nextclip.store import link_tokens
from nextclip.store.tables import links
from nextclip.values.calls import Done
from nextclip.values.errors import InvalidArgument, NotFound
from nextclip.values.limits import MOST_LABELS, MOST_TASKS, check_count, check_label, check_name
from nextclip.values.links import PLATFORMS
from nextclip.values.requests.platform_links import (
    CreateLinkRequest,
    DeleteLinkRequest,
    Links,
    ListLinksRequest,
    OneLink,
)

_USUAL_AHEAD = 3


def _check_url(url: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", url.strip()):
        # It is not quoted, as it may hold a password.
        raise InvalidArgument(
            "An address is written like http://localhost:8080, with no user, password or query."
        )
    return url.strip().rstrip("/")


def _check_token(token: str) -> str:
    if not re.fullmatch(r"[!-~]{1,4000}", token.strip()):
        raise InvalidArgument("The platform's token is missing, or holds spaces or other stray characters.")
    return token.strip()


def check_link(request: CreateLinkRequest) -> CreateLinkRequest:
    """The request, tidied."""
    if request.platform not in PLATFORMS:
        raise InvalidArgument(
            f"There is no platform {request.platform!r}. The choices are {', '.join(PLATFORMS)}."
        )
    if request.ahead < 0 or not 0 < request.remote_project < 2**31:
        raise InvalidArgument("The platform's project and the count of waiting tasks are numbers from 1 up.")
    check_count(request.ahead, MOST_TASKS, "waiting tasks")
    check_count(len(request.labels), MOST_LABELS, "labels")
    check_count(len(request.assignees), MOST_TASKS, "assignees")
    if request.assignees and request.platform != "cvat":
        raise InvalidArgument("Only CVAT's tasks have assignees.")
    return replace(
        request,
        url=_check_url(request.url),
        token=_check_token(request.token),
        labels=tuple(map(check_label, request.labels)),
        assignees=tuple(check_name(name, "assignee") for name in request.assignees),
        ahead=request.ahead or _USUAL_AHEAD,
        callback=request.callback and _check_url(request.callback),
    )


@CreateLinkRequest.handler
def create_link(workspace: Workspace, request: CreateLinkRequest) -> OneLink:
    request = check_link(request)
    sealed_token = link_tokens.seal(workspace.folder, request.token)
    with workspace.database.write() as db:
        link_id = links.save(db, request, sealed_token)
        return OneLink(next(link for link in links.described(db) if link.id == link_id))


@ListLinksRequest.handler
def list_links(workspace: Workspace, _: ListLinksRequest) -> Links:
    with workspace.database.read() as db:
        return Links(tuple(links.described(db)))


@DeleteLinkRequest.handler
def delete_link(workspace: Workspace, request: DeleteLinkRequest) -> Done:
    with workspace.database.write() as db:
        if not (0 < request.link < 2**31 and links.deactivate(db, request.link)):
            raise NotFound(f"There is no link {request.link}. `nextclip links` lists them.")
    return Done()
