"""A project behind a gRPC server."""

import contextlib
import functools
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import grpc

from nextclip.api.contract import MESSAGE_LIMIT, METHODS, SERVICES
from nextclip.api.messages import from_message, response_type, to_message
from nextclip.api.statuses import from_failure
from nextclip.media.files import StrPath, content_id, find_videos, skipped
from nextclip.model.calls import Request, Response
from nextclip.model.errors import LimitExceeded, UnreadableVideo
from nextclip.model.limits import LARGEST_UPLOAD
from nextclip.model.requests import FindMissingRequest, UploadedFile
from nextclip.model.values import AddReport, Progress
from nextclip.v1 import nextclip_pb2

_CHUNK = 2**20
_FILES_AT_ONCE = 20_000  # keeps a request and its report well under the message limit

# Every write carries a request_id or is harmless to repeat, so gRPC may try any call again.
_RETRIES = {
    "name": [{"service": service.full_name} for service in SERVICES],
    "retryPolicy": {
        "maxAttempts": 5,
        "initialBackoff": "0.25s",
        "maxBackoff": "2s",
        "backoffMultiplier": 2,
        "retryableStatusCodes": ["UNAVAILABLE"],
    },
}
_OPTIONS = [
    MESSAGE_LIMIT,
    ("grpc.service_config", json.dumps({"methodConfig": [_RETRIES]})),
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 1000),
]


class RemoteBackend:
    def __init__(self, address: str, project: str, token: str | None) -> None:
        self._address = address
        self._project = project
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self._channel = grpc.insecure_channel(address, _OPTIONS)
        self._stub = functools.cache(self._make_stub)

    def call(self, request: Request[Response]) -> Response:
        name = type(request).__name__
        message = to_message(request, METHODS[name].request, project=self._project)
        with self._errors():
            return from_message(self._stub(name, "unary_unary")(message), response_type(type(request)))

    def add(self, paths: Sequence[StrPath], on_progress: Callable[[Progress], None]) -> AddReport:
        files, problems = find_videos(paths)
        sent = []
        done, total = 0, sum(file.size for file in files)
        for file in files:
            on_progress(Progress("Uploading", done, total))
            try:
                sent.append(UploadedFile(self.offer(file.path), file.name, file.path.as_posix()))
            except (UnreadableVideo, LimitExceeded) as error:
                problems.append(skipped(file.path, error))
            done += file.size
        on_progress(Progress("Uploading", total, total))
        starts = range(0, len(sent) or 1, _FILES_AT_ONCE)
        reports = [self._index(sent[start : start + _FILES_AT_ONCE], on_progress) for start in starts]
        return AddReport(
            tuple(name for report in reports for name in report.added),
            tuple(name for report in reports for name in report.known),
            (*problems, *(file for report in reports for file in report.skipped)),
        )

    def offer(self, path: Path) -> str:
        if path.stat().st_size > LARGEST_UPLOAD:
            raise UnreadableVideo(f"it is larger than the {LARGEST_UPLOAD >> 30} GiB that can be uploaded")
        video_id = content_id(path)
        if not self.call(FindMissingRequest((video_id,))).content_ids:
            return video_id
        with self._errors(), path.open("rb") as file:
            chunks = iter(functools.partial(file.read, _CHUNK), b"")
            parts = (nextclip_pb2.UploadRequest(project=self._project, chunk=chunk) for chunk in chunks)
            if self._stub("UploadRequest", "stream_unary")(parts).content_id != video_id:
                raise UnreadableVideo("it changed while it was read; add it again once it is complete")
        return video_id

    def close(self) -> None:
        self._channel.close()

    def _index(self, files: Sequence[UploadedFile], on_progress: Callable[[Progress], None]) -> AddReport:
        messages = [to_message(file, nextclip_pb2.UploadedFile) for file in files]
        request = nextclip_pb2.AddVideosRequest(project=self._project, files=messages)
        with self._errors():
            for news in self._stub("AddVideosRequest", "unary_stream")(request):
                if news.HasField("progress"):
                    on_progress(from_message(news.progress, Progress))
        return from_message(news.report, AddReport)

    def _make_stub(self, request: str, shape: str) -> Callable[[Any], Any]:
        method = METHODS[request]
        make = getattr(self._channel, shape)
        stub = make(method.path, method.request.SerializeToString, method.response.FromString)
        return functools.partial(stub, metadata=self._metadata)

    @contextlib.contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as failure:
            raise from_failure(cast(grpc.Call, failure), self._address) from None
