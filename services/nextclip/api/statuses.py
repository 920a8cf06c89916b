"""Errors as gRPC statuses, and back again."""

import re
from collections.abc import Iterator

import grpc
from google.protobuf import any_pb2
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from nextclip.values.errors import LimitExceeded, NextclipError, Unavailable

_DOMAIN = "nextclip"
_LONGEST_MESSAGE = 600  # it travels twice in the trailers, which clients cap at 8 KiB


def _family(kind: type[NextclipError] = NextclipError) -> Iterator[type[NextclipError]]:
    yield kind
    for child in kind.__subclasses__():
        yield from _family(child)


def _reason(kind: type[NextclipError]) -> str:
    return re.sub("(?<=.)([A-Z])", r"_\1", kind.__name__).upper()


def to_status(error: NextclipError) -> grpc.Status:
    detail = any_pb2.Any()
    detail.Pack(error_details_pb2.ErrorInfo(reason=_reason(type(error)), domain=_DOMAIN))
    code = grpc.StatusCode[error.status].value[0]
    return rpc_status.to_status(
        status_pb2.Status(code=code, message=str(error)[:_LONGEST_MESSAGE], details=[detail])
    )


def from_failure(call: grpc.Call, address: str) -> NextclipError:
    status, info = rpc_status.from_call(call), error_details_pb2.ErrorInfo()
    if status and any(detail.Unpack(info) for detail in status.details):
        return next((kind for kind in _family() if _reason(kind) == info.reason), NextclipError)(
            status.message
        )
    if call.code() is grpc.StatusCode.UNAVAILABLE:
        return Unavailable(f"No nextclip server answers at {address}. Is `nextclip serve` running there?")
    kind = LimitExceeded if call.code() is grpc.StatusCode.RESOURCE_EXHAUSTED else NextclipError
    return kind(f"The server at {address} answered {call.code().name}: {call.details()}")
