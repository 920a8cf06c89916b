"""The database of a project on one machine: a SQLite file in WAL mode."""

import contextlib
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy
from sqlalchemy import Connection

from nextclip.store.db.database import Database, Lock, Transaction, database_errors
from nextclip.store.db.file_guard import BUSY_SECONDS, FileGuard
from nextclip.values.errors import NextclipError, NotReady, Unavailable


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = sqlalchemy.create_engine(
            sqlalchemy.URL.create("sqlite", database=str(path)),
            # The driver's own transactions begin too late to hold what was read, so they are off.
            connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
            max_overflow=-1,
        )
        sqlalchemy.event.listen(self._engine, "connect", _configure)
        self._guard: FileGuard | None = None

    def read(self) -> Transaction:
        return self._transaction("BEGIN")

    @contextlib.contextmanager
    def write(self, durable: bool = True) -> Iterator[Connection]:
        sync = f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}"
        with self._writing(), self._transaction(sync, "BEGIN IMMEDIATE") as connection:
            yield connection

    @contextlib.contextmanager
    def migrating(self) -> Iterator[Connection]:
        # Only one process can switch to WAL. A table that is rebuilt is briefly without its rows.
        opening = ("PRAGMA journal_mode=WAL", "PRAGMA foreign_keys=OFF", "BEGIN IMMEDIATE")
        try:
            with self.holding("schema"), self._writing(), self._transaction(*opening) as connection:
                yield connection
        finally:
            self._engine.dispose()

    def migrate(self) -> bool:
        upgraded = super().migrate()
        with self._transaction("PRAGMA journal_mode=WAL"):  # a copy that another tool made may not be
            pass
        self._guard = self._guard or FileGuard.of(self._path, self, self.revision)
        return upgraded

    def purge(self) -> None:
        with self._writing(), self._transaction("VACUUM"):
            pass
        # The log keeps the earlier pages until no reader needs them. Writers go on between the tries.
        deadline = time.monotonic() + BUSY_SECONDS
        while not self._empty_log():
            if time.monotonic() > deadline:
                raise Unavailable(
                    f"A long read keeps deleted rows in {self._path}-wal. They go when the project is closed."
                )
            time.sleep(0.05)

    def _empty_log(self) -> bool:
        with self._writing(), self._transaction("PRAGMA busy_timeout=500") as connection:
            try:
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000}")

    def revision(self) -> str | None:
        try:
            with self.read() as connection:
                if not sqlalchemy.inspect(connection).has_table("alembic_version"):
                    return None
                return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        except sqlalchemy.exc.DatabaseError as error:
            raise NotReady(f"{self._path} is not a nextclip database ({error.orig}).") from error

    def lock(self, purpose: str) -> Lock:
        return _FileLock(self._path.with_name(f"{purpose}.lock"))

    def close(self) -> None:
        guard, self._guard = self._guard, None
        if guard:
            guard.leave(self, self._disconnect)
        else:
            self._engine.dispose()

    def _disconnect(self) -> None:
        """SQLite folds the log into the database as a connection closes, so there must be one."""
        with contextlib.suppress(NextclipError):
            if self._path.exists():
                self.revision()
        self._engine.dispose()

    def _writing(self) -> contextlib.AbstractContextManager[None]:
        return self._guard.writing() if self._guard else contextlib.nullcontext()

    @contextlib.contextmanager
    def _transaction(self, *opening: str) -> Iterator[Connection]:
        with database_errors(self._path), self._engine.begin() as connection:
            for statement in opening:
                connection.exec_driver_sql(statement)
            yield connection


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA secure_delete=ON")


class _FileLock:
    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # slow to import

        self._lock = FileLock(path, blocking=False, thread_local=False)

    def try_acquire(self) -> bool:
        with contextlib.suppress(TimeoutError):
            self._lock.acquire()
        return self.is_held()

    def is_held(self) -> bool:
        return self._lock.is_locked

    def release(self) -> None:
        self._lock.release()
