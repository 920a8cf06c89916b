"""Copies a whole project between any two stores: for back-ups, restores and the move to a cluster."""

import functools

from sqlalchemy import Connection, Integer, MetaData, Table, delete, func, insert, select

from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables import sources, versions, videos
from nextclip.values.errors import NotReady
from nextclip.values.progress import OnProgress, Progress

_ROWS = 2000
_CHUNK = 8 * 2**20
_KEPT_FOLDERS = ("features", "videos")


def copy_project(source: ProjectFolder, target: ProjectFolder, on_progress: OnProgress) -> list[str]:
    """Returns the names of the videos whose files are gone.

    The rows are of one moment, and go in last in one transaction, so an interrupted copy leaves an empty
    project and can be run again.
    """
    with target.database.read() as db:
        _check_empty(db)
    # While the lock is held the vocabulary stays, so the files that these rows refer to do too.
    with source.database.holding("words"), source.database.read() as reading:
        versions.state(reading)  # the view begins with its first read
        missing = _copy_files(source, target, reading, on_progress)
        with target.database.migrating() as writing:
            _check_empty(writing)
            tables = MetaData()
            tables.reflect(writing)
            kept = [table for table in tables.sorted_tables if table.name != "alembic_version"]
            for table in reversed(kept):
                writing.execute(delete(table))
            for done, table in enumerate(kept):
                on_progress(Progress("Copying labels", done, len(kept)))
                _copy_rows(table, reading, writing)
            on_progress(Progress("Copying labels", 1, 1))
    return missing


def _check_empty(db: Connection) -> None:
    if videos.every(db, limit=1):
        raise NotReady(
            "The project to copy into already has videos. Choose a new one, so that nothing is lost."
        )


def _copy_files(
    source: ProjectFolder, target: ProjectFolder, db: Connection, on_progress: OnProgress
) -> list[str]:
    files = [file for folder in _KEPT_FOLDERS for file in source.storage.files(folder)]
    elsewhere = sorted(videos.ids(db) - {file.name.removeprefix("videos/") for file in files})
    total, missing = len(files) + len(elsewhere), []
    for done, file in enumerate(files):
        on_progress(Progress("Copying files", done, total))
        with target.storage.scratch() as scratch:
            source.storage.fetch(file.name, scratch)
            target.storage.put(scratch, file.name)
    for done, video_id in enumerate(elsewhere, len(files)):
        on_progress(Progress("Copying files", done, total))
        try:
            with source.video_file(video_id).open("rb") as video:
                target.uploads.receive(iter(functools.partial(video.read, _CHUNK), b""))
        except NotReady:
            missing.append(sources.name_of(db, video_id))
    on_progress(Progress("Copying files", total, total))
    return missing


def _copy_rows(table: Table, reading: Connection, writing: Connection) -> None:
    for rows in reading.execute(select(table).execution_options(yield_per=_ROWS)).mappings().partitions():
        writing.execute(insert(table), [dict(row) for row in rows])
    key = table.autoincrement_column
    if writing.dialect.name == "postgresql" and key is not None and isinstance(key.type, Integer):
        sequence = func.pg_get_serial_sequence(table.name, key.name)
        writing.execute(select(func.setval(sequence, func.coalesce(func.max(key), 0) + 1, False)))
