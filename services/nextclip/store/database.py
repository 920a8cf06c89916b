"""Opens the database, brings its schema up to date, and hands out transactions."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy
from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError, OperationalError

from nextclip.model.errors import NotReady, Unavailable

MIGRATIONS = Path(__file__).parent / "migrations"
_BUSY_SECONDS = 60


def revisions() -> list[str]:
    """The schema's revisions, oldest first, from the file names: importing Alembic is slow."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


class Database:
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
        try:
            self._migrate()
        except DatabaseError as error:
            raise NotReady(f"{path} is not a nextclip database ({error.orig}).") from error

    def close(self) -> None:
        self._engine.dispose()

    def read(self) -> contextlib.AbstractContextManager[Connection]:
        """One consistent view. It never waits for a writer."""
        return self._transaction("BEGIN")

    @contextlib.contextmanager
    def write(self, durable: bool = True) -> Iterator[Connection]:
        """All or nothing, one writer at a time.

        Any commit survives the death of the process. A `durable` one also survives a power cut, at
        the price of waiting for the disk; labels are worth that, and leases and rankings are not.
        """
        sync = f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}"
        with self._writer, self._transaction(sync, "BEGIN IMMEDIATE") as connection:
            yield connection

    @contextlib.contextmanager
    def _transaction(self, *opening: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                for statement in opening:
                    connection.exec_driver_sql(statement)
                yield connection
        except OperationalError as error:
            raise Unavailable(f"{self._path} cannot be used ({error.orig}). Nothing was changed.") from error

    def _migrate(self) -> None:
        with self.read() as connection:
            revision = _revision(connection)
        if revision == revisions()[-1]:
            return
        if revision is not None and revision not in revisions():
            raise NotReady("This project was written by a newer nextclip. Upgrade nextclip to open it.")
        from alembic import command, config
        from filelock import FileLock

        with FileLock(self._path.with_suffix(".lock")):  # only one process can switch to WAL
            with self._transaction("PRAGMA journal_mode=WAL"):
                pass
            with self.write() as connection:
                setup = config.Config(attributes={"connection": connection})
                setup.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
                command.upgrade(setup, "head")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys=ON")


def _revision(connection: Connection) -> str | None:
    if not sqlalchemy.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
