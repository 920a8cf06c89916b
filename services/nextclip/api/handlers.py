"""Answers each gRPC method by calling the operation of the same name."""

import contextlib
import itertools
import logging
import queue
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any

import grpc
from google.protobuf.message import Message

from nextclip.api.contract import METHODS
from nextclip.api.messages import from_message, to_message
from nextclip.api.statuses import to_status
from nextclip.model.calls import REQUESTS, Request, Role
from nextclip.model.errors import NextclipError, NotFound, NotReady
from nextclip.model.requests import UploadedFile
from nextclip.model.values import Progress
from nextclip.operations.adding import add_uploads
from nextclip.operations.dispatch import perform
from nextclip.operations.projects import Projects
from nextclip.operations.workspace import Workspace
from nextclip.v1 import nextclip_pb2, values_pb2

_log = logging.getLogger(__name__)


@contextlib.contextmanager
def _statuses(context: grpc.ServicerContext) -> Iterator[None]:
    try:
        yield
    except NextclipError as error:
        context.abort_with_status(to_status(error))
    except grpc.RpcError:
        raise  # the caller has gone
    except Exception as error:
        _log.exception("A call failed.")
        failure = NextclipError(f"The server failed with {type(error).__name__}. Its log has the details.")
        context.abort_with_status(to_status(failure))


class Handlers:
    def __init__(self, projects: Projects) -> None:
        self._projects = projects
        self._ready = projects.ready  # until then, a call that misses a video waits for it

    def by_request(self) -> dict[str, "grpc.RpcMethodHandler[Any, Any]"]:
        functions: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
            kind.__name__: (grpc.unary_unary_rpc_method_handler, self._unary(kind))
            for kind in REQUESTS.values()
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
        response = METHODS[kind.__name__].response

        def answer(message: Message, context: grpc.ServicerContext) -> Message:
            with _statuses(context):
                workspace, request = self._admit(message, context, kind.role), from_message(message, kind)
                if not self._ready.is_set():
                    with contextlib.suppress(NotFound, NotReady):
                        return to_message(perform(workspace, request), response)
                    while not self._ready.wait(0.2):
                        if not context.is_active():
                            raise grpc.RpcError
                return to_message(perform(workspace, request), response)

        return answer

    def _upload(
        self, parts: Iterator[nextclip_pb2.UploadRequest], context: grpc.ServicerContext
    ) -> nextclip_pb2.UploadResponse:
        with _statuses(context):
            first = next(parts, nextclip_pb2.UploadRequest())
            chunks = (part.chunk for part in itertools.chain([first], parts))
            return nextclip_pb2.UploadResponse(
                content_id=self._admit(first, context, "admin").folder.uploads.receive(chunks)
            )

    def _add_videos(
        self, message: nextclip_pb2.AddVideosRequest, context: grpc.ServicerContext
    ) -> Iterator[nextclip_pb2.AddVideosResponse]:
        news: queue.SimpleQueue[Progress | None] = queue.SimpleQueue()

        def report(progress: Progress) -> None:
            if not context.is_active():
                raise CancelledError
            news.put(progress)

        with _statuses(context), ThreadPoolExecutor(1) as thread:
            files = [from_message(file, UploadedFile) for file in message.files]
            adding = thread.submit(add_uploads, self._admit(message, context, "admin"), files, report)
            adding.add_done_callback(lambda _: news.put(None))
            for progress in iter(news.get, None):
                yield nextclip_pb2.AddVideosResponse(progress=to_message(progress, values_pb2.Progress))
            if context.is_active():
                yield nextclip_pb2.AddVideosResponse(report=to_message(adding.result(), values_pb2.AddReport))
