"""A project's database: its transactions, its locks and the age of its schema."""

import abc
import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection, exc

from nextclip.values.errors import InvalidArgument, NotReady, Unavailable

MIGRATIONS = Path(__file__).parent / "migrations"
Transaction = contextlib.AbstractContextManager[Connection]


def revisions() -> list[str]:
    """The schema's revisions, oldest first, from the file names: importing Alembic is slow."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command, config

    setup = config.Config(attributes={"connection": connection})
    setup.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(setup, revision)


class Lock(Protocol):
    """Held by one process at a time, and let go of by the system if its holder dies."""

    def try_acquire(self) -> bool: ...

    def is_held(self) -> bool: ...

    def release(self) -> None: ...


class Database(abc.ABC):
    @abc.abstractmethod
    def read(self) -> Transaction:
        """One consistent view. It never waits for a writer."""

    @abc.abstractmethod
    def write(self, durable: bool = True) -> Transaction:
        """All or nothing, one writer at a time.

        Any commit survives the death of any process. A `durable` one also survives a power cut, at
        the price of waiting for the disk; labels are worth that, and leases and rankings are not.
        """

    @abc.abstractmethod
    def migrating(self) -> Transaction:
        """A write in which bare table names mean this project's."""

    @abc.abstractmethod
    def revision(self) -> str | None:
        """None if there is no schema yet."""

    @abc.abstractmethod
    def purge(self) -> None:
        """Rewrites the files, so that they hold nothing of the rows that were deleted."""

    @abc.abstractmethod
    def lock(self, purpose: str) -> Lock: ...

    @abc.abstractmethod
    def close(self) -> None: ...

    @contextlib.contextmanager
    def holding(self, purpose: str) -> Iterator[None]:
        lock = self.lock(purpose)
        while not lock.try_acquire():
            time.sleep(0.1)
        try:
            yield
        finally:
            lock.release()

    def migrate(self) -> bool:
        """Returns whether the schema was made or changed."""
        revision = self.revision()
        if revision is not None and revision not in revisions():
            raise NotReady("This project was written by a newer nextclip. Upgrade nextclip to open it.")
        if revision != revisions()[-1]:
            with self.migrating() as connection:
                upgrade(connection)
        return revision != revisions()[-1]


@contextlib.contextmanager
def database_errors(name: object) -> Iterator[None]:
    try:
        yield
    except (exc.OperationalError, exc.InterfaceError, exc.InternalError) as error:
        cause = str(error.orig).partition("\n")[0]
        raise Unavailable(f"{name} cannot be used ({cause}). It is safe to try again.") from error
    except exc.TimeoutError as error:
        raise Unavailable(f"{name} is too busy. It is safe to try again.") from error
    except exc.DataError as error:
        raise InvalidArgument(f"A value cannot be stored ({str(error.orig).splitlines()[0]}).") from error
