"""Where projects live: in a folder, or in PostgreSQL and S3. The settings alone decide."""

import contextlib
import os
import re
import stat
import tempfile
from pathlib import Path

from nextclip.store.db.database import Database
from nextclip.store.db.postgres import Postgres, PostgresServer
from nextclip.store.db.sqlite import Sqlite
from nextclip.store.link_tokens import seal_plain_tokens
from nextclip.store.project_folder import ProjectFolder
from nextclip.values.errors import InvalidArgument, NotFound, NotReady
from nextclip.values.settings import DEFAULT_PROJECT, Settings

DATABASE_FILE = "nextclip.db"
UNFINISHED = "unfinished-back-up"
"""A file that lies in a back-up until all else does."""


def projects_in(folder: Path) -> list[str]:
    others = [path.parent.name for path in folder.glob(f"projects/*/{DATABASE_FILE}")]
    return sorted([*others, *[DEFAULT_PROJECT] * (folder / DATABASE_FILE).exists()])


def folder_of(folder: Path, name: str) -> Path:
    return folder if name == DEFAULT_PROJECT else folder / "projects" / name


def check_finished(folder: Path) -> None:
    if os.path.lexists(folder / UNFINISHED):
        raise NotReady(f"{folder} is a back-up that was not finished. Use an earlier one, or make it again.")


def _make_private(folder: Path) -> None:
    """A folder that is everybody's, as /tmp is, stays so; and one of another owner cannot be changed."""
    for path in [*folder.glob(f"{DATABASE_FILE}*"), folder]:
        with contextlib.suppress(OSError):
            if not (mode := path.stat().st_mode) & stat.S_ISVTX:
                path.chmod(mode & 0o700)


class Deployment:
    def __init__(self, settings: Settings, unfinished: bool = False) -> None:
        """Only a back-up that is being written is opened `unfinished`."""
        self._settings = settings
        self._folder = settings.project.expanduser().absolute()
        url = settings.database_url.get_secret_value()
        if not (url or unfinished):
            check_finished(self._folder)
        self._server = PostgresServer(url) if url else None
        self._caches = tempfile.TemporaryDirectory(prefix="nextclip-cache-") if url else None

    def names(self) -> list[str]:
        if self._server:
            return self._server.names()
        return projects_in(self._folder)

    def open(self, name: str, create: bool) -> ProjectFolder:
        """Its schema is brought up to date; a newer one is refused untouched."""
        if not re.fullmatch("[a-z0-9][a-z0-9-]{0,39}", name):
            raise InvalidArgument(
                f"A project's name is up to 40 lower-case letters, digits and hyphens, not {name[:60]!r}."
            )
        new = name not in self.names()
        if new and not create:
            raise NotFound(self._no_such(name))
        database: Database
        if self._server and self._caches:
            database, cache = Postgres(self._server, name), Path(self._caches.name, name)
            location = f"{self._settings.storage_url.rstrip('/')}/{name}"
        else:
            path = folder_of(self._folder, name)
            try:
                for level in (self._folder, path):
                    level.mkdir(0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise InvalidArgument(f"{path} cannot be a project's folder ({error.strerror}).") from None
            database, cache, location = Sqlite(path / DATABASE_FILE), path / "cache", str(path)
        folder = ProjectFolder(name, database, location, cache)
        if new and self._server:
            folder.storage.create()
        if database.migrate():
            if not self._server:
                _make_private(Path(location))
            if not new:
                seal_plain_tokens(folder)
            if not new and not self._server:
                database.purge()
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
