"""The job that indexes what a caller has sent."""

import functools
import time
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from nextclip.indexing.host import Host
from nextclip.indexing.server_sources import add_copies, is_allowed
from nextclip.store.tables import long_operations, videos
from nextclip.values.jobs import Cancelled
from nextclip.values.progress import Progress

if TYPE_CHECKING:
    from nextclip.coordinator.service import Term

_REPORT_SECONDS = 0.25


class AddJobHandler:
    def __init__(self, host: Host) -> None:
        self._host = host

    def unfinished(self, db: Connection) -> list[int]:
        return long_operations.unfinished(db)

    def run(self, subject: int, term: "Term") -> None:
        database = self._host.database
        reported_at = 0.0

        def on_progress(progress: Progress) -> None:
            nonlocal reported_at
            term.check()
            if time.monotonic() - reported_at > _REPORT_SECONDS:
                reported_at = time.monotonic()
                with database.write(durable=False) as db:
                    term.fence(db)
                    if long_operations.is_done(db, subject):
                        raise Cancelled
                    long_operations.report_progress(db, subject, progress)

        with database.read() as db:
            request = long_operations.request_of(db, subject)
        if request is None:
            return
        allowed = functools.partial(is_allowed, self._host.settings)
        files, sources, options = request
        try:
            report = add_copies(self._host, files, sources, allowed, on_progress, options)
        except Cancelled:
            return
        with database.write() as db:
            term.fence(db)
            long_operations.finish(db, subject, report)
            idle, added = not long_operations.unfinished(db), videos.ids(db)
        if idle:
            self._host.folder.uploads.sweep(added)
