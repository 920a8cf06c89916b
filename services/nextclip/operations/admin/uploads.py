"""Adding as an operation: a caller asks and watches, and the coordinator does the work."""

from collections.abc import Iterator
from dataclasses import dataclass

from nextclip.indexing.server_sources import check_allowed
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import long_operations, videos
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.values.errors import InvalidArgument, NextclipError, NotReady
from nextclip.values.indexing import AddOptions
from nextclip.values.jobs import CANCELLED, Operation
from nextclip.values.limits import MOST_FILES, check_count
from nextclip.values.requests.uploads import FindMissingRequest, Missing, UploadedFile
from nextclip.values.text import check_texts

_LONGEST_PATH = 1000
_POLL_SECONDS = 0.125


@dataclass(frozen=True)
class Addition:
    files: tuple[UploadedFile, ...]
    sources: tuple[str, ...]
    request_id: str
    fps: float | None = None
    refine: bool = False


def start_adding(workspace: Workspace, request: Addition) -> int:
    """Returns the operation's id."""
    check_texts(request)
    options = AddOptions(request.fps, request.refine)
    check_count(len(request.files) + len(request.sources), MOST_FILES, "files at once")
    for file in request.files:
        if (
            not file.name
            or max(len(file.name), len(file.path)) > _LONGEST_PATH
            or "\0" in file.name + file.path
        ):
            raise InvalidArgument(
                f"Each file needs a name, and may have a path, of up to {_LONGEST_PATH} characters."
            )
    for source in request.sources:
        check_allowed(source, workspace.settings)
    once = IdempotencyKey(request.request_id, request)
    with workspace.database.write() as db:
        if not (operation_id := once.earlier_result(db)):
            operation_id = long_operations.create(db, request.files, request.sources, options)
            once.remember(db, operation_id)
    workspace.coordinate()
    workspace.jobs_added()
    return int(operation_id)


def watch(workspace: Workspace, operation_id: int) -> Iterator[Operation]:
    """The operation as it changes, up to and including its end."""
    last = None
    while True:
        with workspace.database.read() as db:
            operation = long_operations.get(db, operation_id)
        if operation.error == CANCELLED:
            raise NotReady(f"{CANCELLED} What it had indexed stays; add the files again to resume it.")
        if operation.error:
            raise NextclipError(
                f"Indexing failed; `nextclip jobs retry` resumes it. The cause: {operation.error}"
            )
        if operation != last:
            yield (last := operation)
        if operation.report:
            return
        workspace.await_job(_POLL_SECONDS)


@FindMissingRequest.handler
def find_missing(workspace: Workspace, request: FindMissingRequest) -> Missing:
    with workspace.database.read() as db:
        unknown = [video_id for video_id in request.content_ids if not videos.get(db, video_id)]
    return Missing(tuple(video_id for video_id in unknown if not workspace.folder.uploads.details(video_id)))
