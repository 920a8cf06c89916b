"""Files that `add` could not read. A report names them, so that a dead camera is not a quiet night."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, exists, insert, select

from nextclip.store.db.schema.results import unreadable_files
from nextclip.store.db.schema.videos import sources
from nextclip.values.videos import SkippedFile


def record(db: Connection, files: Iterable[SkippedFile]) -> None:
    for path, reason in {file.path: file.reason for file in files}.items():
        db.execute(delete(unreadable_files).where(unreadable_files.c.path == path))
        db.execute(insert(unreadable_files), {"path": path, "reason": reason})


def every(db: Connection) -> list[SkippedFile]:
    """Without those that have been read since."""
    unread = ~exists().where(sources.c.path == unreadable_files.c.path)
    return [SkippedFile(*row) for row in db.execute(select(unreadable_files).where(unread))]
