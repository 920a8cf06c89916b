"""Errors as HTTP responses."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from nextclip.values.errors import InvalidArgument, NextclipError

_HTTP_STATUS = {
    "INVALID_ARGUMENT": 400,
    "OUT_OF_RANGE": 400,
    "UNAUTHENTICATED": 401,
    "PERMISSION_DENIED": 403,
    "NOT_FOUND": 404,
    "ALREADY_EXISTS": 409,
    "FAILED_PRECONDITION": 409,
    "RESOURCE_EXHAUSTED": 413,
    "UNAVAILABLE": 503,
}


def to_response(error: NextclipError) -> JSONResponse:
    body = {"error": type(error).__name__, "message": str(error).encode(errors="replace").decode()}
    return JSONResponse(body, _HTTP_STATUS.get(error.status, 500))


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(NextclipError)
    async def own(_: Request, error: NextclipError) -> JSONResponse:
        return to_response(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return to_response(InvalidArgument(f"{'.'.join(map(str, first['loc']))}: {first['msg']}."))

    @app.exception_handler(HTTPException)
    async def framework(_: Request, error: HTTPException) -> JSONResponse:
        if isinstance(error.__cause__, NextclipError):  # raised while the body was read
            return to_response(error.__cause__)
        return JSONResponse({"error": "HttpError", "message": error.detail}, error.status_code, error.headers)
