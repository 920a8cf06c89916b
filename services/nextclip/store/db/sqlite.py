"""The database of a project on one machine: a SQLite file in WAL mode."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy
from sqlalchemy import Connection

from nextclip.store.db.database import Database, Lock, Transaction, database_errors
from nextclip.values.errors import NotReady

_BUSY_SECONDS = 60


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = sqlalchemy.create_engine(
            sqlalchemy.URL.create("sqlite", database=str(path)),
            # The driver's own transactions begin too late to hold what was read, so they are off.
            connect_args={"isolation_level": None, "timeout": _BUSY_SECONDS},
            max_overflow=-1,
        )
        sqlalchemy.event.listen(self._engine, "connect", _configure)
        self._writer = threading.Lock()  # SQLite makes a second writer sleep; this makes it queue

    def read(self) -> Transaction:
        return self._transaction("BEGIN")

    @contextlib.contextmanager
    def write(self, durable: bool = True) -> Iterator[Connection]:
        sync = f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}"
        with self._writer, self._transaction(sync, "BEGIN IMMEDIATE") as connection:
            yield connection

    @contextlib.contextmanager
    def migrating(self) -> Iterator[Connection]:
        # Only one process can switch to WAL. A table that is rebuilt is briefly without its rows.
        opening = ("PRAGMA journal_mode=WAL", "PRAGMA foreign_keys=OFF", "BEGIN IMMEDIATE")
        with self.holding("schema"), self._transaction(*opening) as connection:
            yield connection
        self._engine.dispose()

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
        self._engine.dispose()

    @contextlib.contextmanager
    def _transaction(self, *opening: str) -> Iterator[Connection]:
        with database_errors(self._path), self._engine.begin() as connection:
            for statement in opening:
                connection.exec_driver_sql(statement)
            yield connection


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys=ON")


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
