"""A back-up's folder: it is marked until it is whole, and it is checked and read without being changed."""

import contextlib
import hashlib
import json
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from nextclip.store.db.sqlite import Sqlite
from nextclip.store.deployment import DATABASE_FILE, UNFINISHED, check_finished, folder_of, projects_in
from nextclip.store.project_copy import COPIED_FOLDERS
from nextclip.store.project_folder import ProjectFolder
from nextclip.values.errors import InvalidArgument, NotFound, NotReady

_MANIFEST = "back-up.json"


def begin(folder: Path) -> None:
    """What an unfinished attempt left is deleted. Nothing else is written over."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        held = [path for path in folder.iterdir() if path.name not in ("lost+found", UNFINISHED)]
        if held and not (folder / UNFINISHED).exists():
            raise NotReady(f"{folder} is not empty. Choose a new folder, so that nothing is lost.")
        (folder / UNFINISHED).touch()
        for path in held:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
    except OSError as error:
        raise InvalidArgument(f"{folder} cannot hold a back-up ({error.strerror}).") from None


def finish(folder: Path) -> None:
    """Call it once its projects are closed."""
    manifest = {}
    for name in projects_in(folder):
        own = folder_of(folder, name)
        files = [path for kind in (*COPIED_FOLDERS, "videos") for path in (own / kind).rglob("*")]
        sizes = {path.relative_to(own).as_posix(): path.stat().st_size for path in files if path.is_file()}
        manifest[name] = {"database": _digest(own / DATABASE_FILE), "files": sizes}
    with (folder / _MANIFEST).open("w") as file:
        json.dump(manifest, file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    (folder / UNFINISHED).unlink()


def has_manifest(folder: Path) -> bool:
    """A project's own folder has none, and nor has a back-up of release 0.1.0."""
    return (folder / _MANIFEST).exists()


def check_whole(folder: Path) -> None:
    """A project that has been worked on since is no longer held to the list of its files."""
    check_finished(folder)
    if not has_manifest(folder):
        if not projects_in(folder):
            raise NotFound(f"There is no back-up or project in {folder}.")
        return
    try:
        for name, listed in json.loads((folder / _MANIFEST).read_bytes()).items():
            own = folder_of(folder, name)
            if _digest(own / DATABASE_FILE) == listed["database"]:
                for file, size in listed["files"].items():
                    if (own / file).stat().st_size != size:
                        raise damaged(f"{own / file} has changed its size")
    except OSError as error:
        raise damaged(f"{error.filename}: {error.strerror}") from None
    except (ValueError, LookupError, AttributeError):
        raise damaged(f"{folder / _MANIFEST} cannot be read") from None


def damaged(cause: str) -> NotReady:
    return NotReady(f"The back-up is not whole ({cause}). Nothing was restored.")


@contextlib.contextmanager
def opened(folder: Path, name: str) -> Iterator[ProjectFolder]:
    """With a private copy of its database, so that it may be read-only, and an upgrade leaves it alone."""
    own = folder_of(folder, name)
    in_use = (own / f"{DATABASE_FILE}-wal").exists() and os.access(own, os.W_OK)
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nextclip-restore-")))
        if in_use:
            stack.enter_context(Sqlite(own / DATABASE_FILE).holding("words"))
        try:
            _copy_database(own / DATABASE_FILE, scratch / DATABASE_FILE, in_use)
        except (OSError, sqlite3.Error) as error:
            raise damaged(f"{own / DATABASE_FILE}: {error}") from None
        database = stack.enter_context(contextlib.closing(Sqlite(scratch / DATABASE_FILE)))
        database.migrate()
        yield ProjectFolder(name, database, str(own), scratch / "cache")


def _copy_database(source: Path, target: Path, in_use: bool) -> None:
    if not in_use:
        for ending in ("", "-wal"):
            if not ending or Path(f"{source}{ending}").exists():
                shutil.copyfile(f"{source}{ending}", f"{target}{ending}")
    with contextlib.closing(sqlite3.connect(target)) as copy:
        if in_use:
            with contextlib.closing(sqlite3.connect(source)) as live:
                live.backup(copy)
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok" or not copy.execute("PRAGMA page_count").fetchone()[0]:
            raise sqlite3.DatabaseError("it is damaged")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
