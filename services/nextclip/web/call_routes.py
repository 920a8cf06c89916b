"""Every gRPC method that takes one message and answers with one, as JSON: `POST /api/call/ListVideos`."""

import functools
from typing import Annotated, Any

import pydantic_core
from fastapi import APIRouter, Body, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ConfigDict, TypeAdapter, ValidationError

from nextclip.api.contract import METHODS
from nextclip.api.messages import from_message, to_message
from nextclip.operations.dispatch import perform
from nextclip.values import calls
from nextclip.values.errors import NotFound, did_you_mean
from nextclip.web.access import admit

router = APIRouter()

_STRICT = ConfigDict(extra="forbid", val_json_bytes="base64")


@functools.cache
def _requests() -> dict[str, type[calls.Request[Any]]]:
    """By the name of the gRPC method."""
    return {METHODS[name].name: kind for name, kind in calls.every_request().items() if name in METHODS}


@functools.cache
def _adapter(method: str) -> TypeAdapter[Any]:
    kind: Any = _requests()[method]
    return TypeAdapter(kind | None, config=_STRICT)  # a bare dataclass takes no config


def _read(method: str, fields: dict[str, Any]) -> calls.Request[Any]:
    kind = _requests()[method]
    if not hasattr(kind, "request_id"):  # the page sends one with every write
        fields.pop("request_id", None)
    try:
        request = _adapter(method).validate_python(fields)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
    # By way of its message, the request meets the same checks as one that came over gRPC.
    return from_message(to_message(request, METHODS[kind.__name__].request), kind)


@router.post("/call/{method}")
def call(http: Request, method: str, fields: Annotated[dict[str, Any], Body()]) -> Response:
    if method not in _requests():
        raise NotFound(f"There is no method {method!r}.{did_you_mean(method, _requests())}")
    workspace = admit(http, _requests()[method].role)
    request = _read(method, fields)
    if request.least_role() != request.role:
        admit(http, request.least_role())
    answer = perform(workspace, request)
    content = pydantic_core.to_json(
        answer, bytes_mode="base64", inf_nan_mode="null", fallback=lambda numbers: numbers.tolist()
    )
    return Response(content, media_type="application/json")
