"""Answers a request. Its handler is imported on first use, so that light calls start fast."""

import functools
import pkgutil
from collections.abc import Callable
from typing import cast

from nextclip.model.calls import Request, Response
from nextclip.operations.workspace import Workspace


@functools.cache
def _handler(name: str) -> Callable[..., object]:
    return cast(Callable[..., object], pkgutil.resolve_name(f"nextclip.operations.{name}"))


def perform(workspace: Workspace, request: Request[Response]) -> Response:
    workspace.check_open()
    return cast(Response, _handler(request.handler)(workspace, request))
