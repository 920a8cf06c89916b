"""Adding as an operation: a caller asks and watches, and the coordinator does the work."""

import functools
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from nextclip.model.errors import InvalidArgument, NextclipError
from nextclip.model.jobs import Operation
from nextclip.model.limits import MOST_FILES, check_count
from nextclip.model.progress import Progress
from nextclip.model.requests import UploadedFile
from nextclip.operations.server_sources import add_copies, check_allowed, is_allowed
from nextclip.operations.workspace import Workspace
from nextclip.store import long_operations, videos
from nextclip.store.repeats import Repeat

if TYPE_CHECKING:
    from nextclip.coordinator.service import Term

_REPORT_SECONDS = 0.25
_LONGEST_PATH = 1000


@dataclass(frozen=True)
class Addition:
    files: tuple[UploadedFile, ...]
    sources: tuple[str, ...]
    request_id: str


def start_adding(workspace: Workspace, request: Addition) -> int:
    """Returns the operation's id."""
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
    repeat = Repeat(request.request_id, request)
    with workspace.database.write() as db:
        if not (operation_id := repeat.earlier_result(db)):
            operation_id = long_operations.create(db, request.files, request.sources)
            repeat.remember(db, operation_id)
    workspace.coordinate()
    workspace.jobs_added()
    return int(operation_id)


def watch(workspace: Workspace, operation_id: int) -> Iterator[Operation]:
    """The operation as it changes, up to and including its end."""
    last = None
    while True:
        with workspace.database.read() as db:
            operation = long_operations.get(db, operation_id)
        if operation.error:
            raise NextclipError(
                f"Indexing failed; `nextclip jobs retry` resumes it. The cause: {operation.error}"
            )
        if operation != last:
            yield (last := operation)
        if operation.report:
            return
        workspace.await_job(_REPORT_SECONDS / 2)


class AddLane:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def unfinished(self, db: Connection) -> list[int]:
        return long_operations.unfinished(db)

    def run(self, subject: int, term: "Term") -> None:
        database = self._workspace.database
        reported_at = 0.0

        def on_progress(progress: Progress) -> None:
            nonlocal reported_at
            term.check()
            if time.monotonic() - reported_at > _REPORT_SECONDS:
                reported_at = time.monotonic()
                with database.write(durable=False) as db:
                    term.fence(db)
                    long_operations.report_progress(db, subject, progress)

        with database.read() as db:
            request = long_operations.request_of(db, subject)
        if request is None:
            return
        allowed = functools.partial(is_allowed, self._workspace.settings)
        report = add_copies(self._workspace, *request, allowed, on_progress)
        with database.write() as db:
            term.fence(db)
            long_operations.finish(db, subject, report)
            idle, added = not long_operations.unfinished(db), videos.ids(db)
        if idle:
            self._workspace.folder.uploads.sweep(added)
