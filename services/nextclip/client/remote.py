"""A project behind a gRPC server."""

import contextlib
import functools
import json
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit

import grpc

from nextclip.api.contract import MESSAGE_LIMIT, METHODS, SERVICES
from nextclip.api.messages import from_message, to_message
from nextclip.api.statuses import from_failure
from nextclip.media.files import StrPath, VideoFile, content_id, scan, skipped, split_urls
from nextclip.media.packing import opened_for_upload
from nextclip.v1 import nextclip_pb2
from nextclip.values.calls import Request, Response
from nextclip.values.errors import InvalidArgument, Unavailable, UnreadableVideo
from nextclip.values.indexing import AddOptions
from nextclip.values.limits import LARGEST_UPLOAD
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.requests.uploads import FindMissingRequest, UploadedFile
from nextclip.values.videos import AddReport, SkippedFile

Item = TypeVar("Item")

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
    ("grpc.lb_policy_name", "round_robin"),  # over every gateway that the name resolves to
    ("grpc.service_config", json.dumps({"methodConfig": [_RETRIES]})),
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 1000),
]


class RemoteBackend:
    def __init__(self, address: str, project: str, token: str | None, ca: StrPath | None) -> None:
        url = urlsplit(address if "://" in address else f"grpc://{address}")
        if url.scheme not in ("grpc", "grpcs") or not url.netloc:
            raise InvalidArgument(
                f"{address!r} is not a server's address. Write host:50051, or grpcs://host:443 for TLS."
            )
        self._address = address
        self._project = url.path.strip("/") or project
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        if url.scheme == "grpcs":
            credentials = grpc.ssl_channel_credentials(Path(ca).read_bytes() if ca else None)
            self._channel = grpc.secure_channel(url.netloc, credentials, _OPTIONS)
        else:
            self._channel = grpc.insecure_channel(url.netloc, _OPTIONS)
        self._stub = functools.cache(self._make_stub)

    def call(self, request: Request[Response]) -> Response:
        name = type(request).__name__
        message = to_message(request, METHODS[name].request, project=self._project)
        with self._errors():
            return from_message(self._stub(name, "unary_unary")(message), request.response_type())

    def add(self, paths: Sequence[StrPath], on_progress: OnProgress, options: AddOptions) -> AddReport:
        sources, own = split_urls(paths)
        files, problems, notes = scan(own)
        ids = dict(_each(files, "Reading", lambda file: _identify(file.path), problems, on_progress))
        missing = {
            video_id
            for batch in _batches(sorted(set(ids.values())))
            for video_id in self.call(FindMissingRequest(tuple(batch))).content_ids
        }
        to_send = list({ids[file]: file for file in ids if ids[file] in missing}.values())
        done = _each(
            to_send, "Uploading", lambda file: self._upload(file.path, ids[file]), problems, on_progress
        )
        failed = set(to_send) - {file for file, _ in done}
        sent = [
            UploadedFile(ids[file], file.name, file.path.as_posix()) for file in ids if file not in failed
        ]
        reports = [self._index(batch, [], on_progress, options) for batch in _batches(sent)]
        if sources or not reports:
            reports.append(self._index([], sources, on_progress, options))
        return AddReport(
            tuple(name for report in reports for name in report.added),
            tuple(name for report in reports for name in report.known),
            (*problems, *(file for report in reports for file in report.skipped)),
            tuple(change for report in reports for change in report.changed),
            (*notes, *(note for report in reports for note in report.notes)),
        )

    def offer(self, path: Path) -> str:
        video_id = _identify(path)
        if self.call(FindMissingRequest((video_id,))).content_ids:
            self._upload(path, video_id)
        return video_id

    def close(self) -> None:
        self._channel.close()

    def _upload(self, path: Path, video_id: str) -> None:
        with self._errors(), opened_for_upload(path) as file:
            chunks = iter(functools.partial(file.read, _CHUNK), b"")
            parts = (nextclip_pb2.UploadRequest(project=self._project, chunk=chunk) for chunk in chunks)
            if self._stub("UploadRequest", "stream_unary")(parts).content_id != video_id:
                raise UnreadableVideo("it changed while it was read; add it again once it is complete")

    def _index(
        self,
        files: Sequence[UploadedFile],
        sources: Sequence[str],
        on_progress: OnProgress,
        options: AddOptions,
    ) -> AddReport:
        fields = {
            "files": tuple(files),
            "sources": sources,
            "request_id": uuid.uuid4().hex,
            **asdict(options),
        }
        request = to_message(fields, nextclip_pb2.AddVideosRequest, project=self._project)
        while True:
            news = None
            try:
                with self._errors():
                    for news in self._stub("AddVideosRequest", "unary_stream")(request):
                        if news.HasField("report"):
                            return from_message(news.report, AddReport)
                        on_progress(from_message(news.progress, Progress))
            except Unavailable:
                if news is None:  # otherwise a gateway went away, and another can watch the same operation
                    raise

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


def _identify(path: Path) -> str:
    if path.stat().st_size > LARGEST_UPLOAD:
        raise UnreadableVideo(f"it is larger than the {LARGEST_UPLOAD >> 30} GiB that can be uploaded")
    return content_id(path)


def _batches(items: Sequence[Item]) -> list[Sequence[Item]]:
    return [items[start : start + _FILES_AT_ONCE] for start in range(0, len(items), _FILES_AT_ONCE)]


def _each(
    files: Sequence[VideoFile],
    stage: str,
    work: Callable[[VideoFile], Item],
    problems: list[SkippedFile],
    on_progress: OnProgress,
) -> Iterator[tuple[VideoFile, Item]]:
    done, total = 0, sum(file.size for file in files)
    for file in files:
        on_progress(Progress(stage, done, total))
        try:
            yield file, work(file)
        except UnreadableVideo as error:
            problems.append(skipped(file.path, error))
        done += file.size
        on_progress(Progress(stage, done, total))
