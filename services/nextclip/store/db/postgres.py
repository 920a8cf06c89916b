"""The database of a project on a cluster: one schema in PostgreSQL 14 or later."""

import contextlib
import threading
import time
import zlib
from collections.abc import Iterator

import sqlalchemy
from sqlalchemy import Connection, Engine, text

from nextclip.store.db.database import Database, Lock, database_errors
from nextclip.values.errors import InvalidArgument

_PREFIX = "nextclip_"
_NAME = "PostgreSQL"
_HEARTBEAT_SECONDS = 1
SILENCE_SECONDS = 15
"""After this, the server ends the session of a lock's holder, who must be frozen or cut off."""

_BEGIN_WRITE = text(
    "SELECT set_config('idle_in_transaction_session_timeout', '60s', true), pg_advisory_xact_lock(:key)"
)
_OLDER_READERS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
    "AND age(backend_xmin) > age(CAST(:newest AS xid)) AND pid <> pg_backend_pid()"
)
_READERS_SECONDS = 60


class PostgresServer:
    """Its projects share one pool of connections."""

    def __init__(self, url: str) -> None:
        try:
            address = sqlalchemy.make_url(url).set(drivername="postgresql+psycopg")
        except (sqlalchemy.exc.ArgumentError, ValueError):
            raise InvalidArgument(
                "The database's URL should be like postgresql://user:password@host/name."
            ) from None
        # A server that vanishes without a word must not hang a caller for ever.
        options = {
            "connect_timeout": 5,
            "keepalives_idle": 10,
            "keepalives_interval": 5,
            "tcp_user_timeout": 30_000,
        }
        self.engine = sqlalchemy.create_engine(address, pool_size=10, max_overflow=10, connect_args=options)
        self.sessions = sqlalchemy.create_engine(
            address, poolclass=sqlalchemy.NullPool, isolation_level="AUTOCOMMIT", connect_args=options
        )

    def names(self) -> list[str]:
        with database_errors(_NAME), self.engine.connect() as connection:
            schemas = sqlalchemy.inspect(connection).get_schema_names()
        return sorted(schema.removeprefix(_PREFIX) for schema in schemas if schema.startswith(_PREFIX))

    def close(self) -> None:
        self.engine.dispose()


class Postgres(Database):
    def __init__(self, server: PostgresServer, project: str) -> None:
        self._server = server
        self._schema = _PREFIX + project
        self._quoted = server.engine.dialect.identifier_preparer.quote_identifier(self._schema)
        self._writing = server.engine.execution_options(schema_translate_map={None: self._schema})
        self._reading = self._writing.execution_options(isolation_level="REPEATABLE READ")
        self._writer = threading.Lock()  # writers queue here, not each on a connection of its own

    @contextlib.contextmanager
    def read(self) -> Iterator[Connection]:
        with database_errors(_NAME), self._reading.begin() as connection:
            yield connection

    @contextlib.contextmanager
    def write(self, durable: bool = True) -> Iterator[Connection]:
        # Always durable: an unflushed commit dies with the server's process, and a lease with it.
        with self._writer, database_errors(_NAME), self._writing.begin() as connection:
            connection.execute(_BEGIN_WRITE, {"key": self._key("write")})
            yield connection

    @contextlib.contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.write() as connection:
            connection.exec_driver_sql(f"CREATE SCHEMA IF NOT EXISTS {self._quoted}")
            connection.exec_driver_sql(f"SET LOCAL search_path TO {self._quoted}")
            yield connection.execution_options(schema_translate_map=None)

    def revision(self) -> str | None:
        with self.read() as connection:
            if not sqlalchemy.inspect(connection).has_table("alembic_version", self._schema):
                return None
            return connection.exec_driver_sql(
                f"SELECT version_num FROM {self._quoted}.alembic_version"
            ).scalar()

    def purge(self) -> None:
        """The server's write-ahead log and its archives are beyond a client's reach."""
        with database_errors(_NAME), self._server.sessions.connect() as connection:
            # A rewrite keeps the rows that an older transaction could still see.
            newest = connection.scalar(text("SELECT pg_current_xact_id()::xid::text"))
            deadline = time.monotonic() + _READERS_SECONDS
            while connection.scalar(_OLDER_READERS, {"newest": newest}) and time.monotonic() < deadline:
                time.sleep(0.05)
            for table in sqlalchemy.inspect(connection).get_table_names(self._schema):
                connection.exec_driver_sql(f'VACUUM (FULL, ANALYZE) {self._quoted}."{table}"')

    def lock(self, purpose: str) -> Lock:
        return _SessionLock(self._server.sessions, self._key(purpose))

    def close(self) -> None:
        """The connections are the server's."""

    def _key(self, purpose: str) -> int:
        return zlib.crc32(self._schema.encode()) << 31 | zlib.crc32(purpose.encode()) >> 1


class _SessionLock:
    """An advisory lock on a connection of its own, which a heartbeat keeps open."""

    def __init__(self, sessions: Engine, key: int) -> None:
        self._sessions, self._key = sessions, key
        self._releasing = threading.Event()
        self._heartbeat: threading.Thread | None = None

    def try_acquire(self) -> bool:
        with database_errors(_NAME), contextlib.ExitStack() as undo:
            connection = undo.enter_context(self._sessions.connect())
            connection.exec_driver_sql(f"SET idle_session_timeout TO '{SILENCE_SECONDS}s'")
            if not connection.scalar(text("SELECT pg_try_advisory_lock(:key)"), {"key": self._key}):
                return False
            undo.pop_all()
        self._releasing.clear()
        self._heartbeat = threading.Thread(
            target=self._beat, args=[connection], name="nextclip-lock", daemon=True
        )
        self._heartbeat.start()
        return True

    def is_held(self) -> bool:
        return self._heartbeat is not None and self._heartbeat.is_alive()

    def release(self) -> None:
        self._releasing.set()
        if self._heartbeat:
            self._heartbeat.join()

    def _beat(self, connection: Connection) -> None:
        with contextlib.suppress(sqlalchemy.exc.DBAPIError), connection:
            while not self._releasing.wait(_HEARTBEAT_SECONDS):
                connection.exec_driver_sql("SELECT 1")
            connection.exec_driver_sql("SELECT pg_advisory_unlock_all()")
