"""Where projects live: in a folder, or in PostgreSQL and S3. The settings alone decide."""

import re
import tempfile
from pathlib import Path

from nextclip.store.db.database import Database
from nextclip.store.db.postgres import Postgres, PostgresServer
from nextclip.store.db.sqlite import Sqlite
from nextclip.store.project_folder import ProjectFolder
from nextclip.values.errors import InvalidArgument, NotFound
from nextclip.values.settings import DEFAULT_PROJECT, Settings

_DATABASE_FILE = "nextclip.db"


class Deployment:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._folder = settings.project.expanduser().absolute()
        url = settings.database_url.get_secret_value()
        self._server = PostgresServer(url) if url else None
        self._caches = tempfile.TemporaryDirectory(prefix="nextclip-cache-") if url else None

    def names(self) -> list[str]:
        if self._server:
            return self._server.names()
        others = [path.parent.name for path in self._folder.glob(f"projects/*/{_DATABASE_FILE}")]
        return sorted([*others, *[DEFAULT_PROJECT] * (self._folder / _DATABASE_FILE).exists()])

    def open(self, name: str, create: bool) -> ProjectFolder:
        """Its schema is brought up to date; a newer one is refused untouched."""
        if not re.fullmatch("[a-z0-9][a-z0-9-]{0,39}", name):
            raise InvalidArgument(
                f"A project's name is up to 40 lower-case letters, digits and hyphens, not {name!r}."
            )
        new = name not in self.names()
        if new and not create:
            raise NotFound(self._no_such(name))
        database: Database
        if self._server and self._caches:
            database, cache = Postgres(self._server, name), Path(self._caches.name, name)
            location = f"{self._settings.storage_url.rstrip('/')}/{name}"
        else:
            path = self._folder if name == DEFAULT_PROJECT else self._folder / "projects" / name
            try:
                path.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InvalidArgument(f"{path} cannot be a project's folder ({error.strerror}).") from None
            database, cache, location = Sqlite(path / _DATABASE_FILE), path / "cache", str(path)
        folder = ProjectFolder(name, database, location, cache)
        if new and self._server:
            folder.storage.create()
        database.migrate()
        return folder

    def close(self) -> None:
        if self._server and self._caches:
            self._server.close()
            self._caches.cleanup()

    def _no_such(self, name: str) -> str:
        if self._server or name != DEFAULT_PROJECT:
            return f"There is no project {name!r}. Make it with `nextclip projects create {name}`."
        return (
            f"There is no project in {self._settings.project}. Start one with `nextclip add VIDEOS`, "
            "or name another with --project or --server."
        )
