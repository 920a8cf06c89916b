"""Answers each gRPC method by calling the operation of the same name."""

import contextlib
import itertools
import logging
import time
import uuid
from collections.abc import Callable, Iterator
from typing import Any

import grpc
import structlog
from google.protobuf.message import Message

from nextclip.api.contract import METHODS
from nextclip.api.messages import from_message, to_message
from nextclip.api.statuses import to_status
from nextclip.operations.admin.uploads import Addition, start_adding, watch
from nextclip.operations.dispatch import perform
from nextclip.runtime.projects import Projects
from nextclip.runtime.workspace import Workspace, caller_is_there
from nextclip.v1 import nextclip_pb2
from nextclip.values import metrics
from nextclip.values.calls import Request, Role, every_request
from nextclip.values.errors import NextclipError, NotFound, NotReady
from nextclip.values.limits import LONGEST_NAME

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 0.5


@contextlib.contextmanager
def _serving(context: grpc.ServicerContext, method: str, message: Any) -> Iterator[None]:
    """Around each call: its request id in the log, its errors as statuses, and its time in the metrics."""
    sent = dict(context.invocation_metadata()).get("x-request-id") or getattr(message, "request_id", "")
    structlog.contextvars.bind_contextvars(request_id=str(sent)[:LONGEST_NAME] or uuid.uuid4().hex)
    caller_is_there.set(context.is_active)
    started, code = time.perf_counter(), "CANCELLED"
    try:
        yield
        code = "OK"
    except NextclipError as error:
        code = error.status
        context.abort_with_status(to_status(error))
    except grpc.RpcError:
        raise  # the caller has gone
    except Exception as error:
        _log.exception("A call failed.")
        code = NextclipError.status
        failure = NextclipError(f"The server failed with {type(error).__name__}. Its log has the details.")
        context.abort_with_status(to_status(failure))
    finally:
        seconds = time.perf_counter() - started
        metrics.CALL_SECONDS.labels(method, code).observe(seconds)
        project = message.project[:LONGEST_NAME]
        _log.info(
            "Call.", extra={"method": method, "project": project, "code": code, "seconds": round(seconds, 4)}
        )


class Handlers:
    def __init__(self, projects: Projects) -> None:
        self._projects = projects
        self._ready = projects.ready  # until then, a call that misses a video waits for it

    def by_request(self) -> dict[str, "grpc.RpcMethodHandler[Any, Any]"]:
        functions: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
            kind.__name__: (grpc.unary_unary_rpc_method_handler, self._unary(kind))
            for kind in every_request().values()
            if kind.__name__ in METHODS
        }
        functions["UploadRequest"] = (grpc.stream_unary_rpc_method_handler, self._upload)
        functions["AddVideosRequest"] = (grpc.unary_stream_rpc_method_handler, self._add_videos)
        return {
            name: wrap(function, METHODS[name].request.FromString, METHODS[name].response.SerializeToString)
            for name, (wrap, function) in functions.items()
        }

    def _admit(self, message: Any, context: grpc.ServicerContext, role: Role) -> Workspace:
        credentials = str(dict(context.invocation_metadata()).get("authorization", ""))
        return self._projects.admit(message.project, credentials.partition(" ")[2] or None, role)

    def _unary(self, kind: type[Request[Any]]) -> Callable[[Message, grpc.ServicerContext], Message]:
        name, response = METHODS[kind.__name__].name, METHODS[kind.__name__].response

        def answer(message: Message, context: grpc.ServicerContext) -> Message:
            with _serving(context, name, message):
                workspace, request = self._admit(message, context, kind.role), from_message(message, kind)
                if request.least_role() != kind.role:
                    self._admit(message, context, request.least_role())
                while not self._ready.is_set():
                    with contextlib.suppress(NotFound, NotReady):
                        return to_message(perform(workspace, request), response)
                    if not context.is_active():
                        raise grpc.RpcError
                    self._ready.wait(_RETRY_SECONDS)
                return to_message(perform(workspace, request), response)

        return answer

    def _upload(
        self, parts: Iterator[nextclip_pb2.UploadRequest], context: grpc.ServicerContext
    ) -> nextclip_pb2.UploadResponse:
        first = next(parts, nextclip_pb2.UploadRequest())
        with _serving(context, "Upload", first):
            chunks = (part.chunk for part in itertools.chain([first], parts))
            return nextclip_pb2.UploadResponse(
                content_id=self._admit(first, context, "admin").folder.uploads.receive(chunks)
            )

    def _add_videos(
        self, message: nextclip_pb2.AddVideosRequest, context: grpc.ServicerContext
    ) -> Iterator[nextclip_pb2.AddVideosResponse]:
        with _serving(context, "AddVideos", message):
            workspace = self._admit(message, context, "admin")
            for operation in watch(workspace, start_adding(workspace, from_message(message, Addition))):
                news = {"report": operation.report} if operation.report else {"progress": operation.progress}
                yield to_message(news, nextclip_pb2.AddVideosResponse, operation=operation.id)
