"""Videos that were sent to the project, kept under their content id."""

import contextlib
import hashlib
import os
import re
import tempfile
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from nextclip.store.files.storage import Storage, StoredFile
from nextclip.values.errors import LimitExceeded
from nextclip.values.limits import LARGEST_UPLOAD

CONTENT_ID = re.compile("[0-9a-f]{64}")
_UNCLAIMED_SECONDS = 24 * 3600
_COPIES_BYTES = 8 * 2**30  # of local copies of videos on S3, beyond those in use
_IN_USE_SECONDS = 600


@dataclass(frozen=True)
class Uploads:
    storage: Storage

    def receive(self, chunks: Iterable[bytes]) -> str:
        """Returns the content id."""
        digest, size = hashlib.sha256(), 0
        with self.storage.scratch() as scratch:
            with scratch.open("wb") as file:
                for chunk in chunks:
                    size += len(chunk)
                    if size > LARGEST_UPLOAD:
                        raise LimitExceeded(
                            f"An upload may hold {LARGEST_UPLOAD >> 30} GiB. Split the video."
                        )
                    digest.update(chunk)
                    file.write(chunk)
                file.flush()
                os.fsync(file.fileno())
            self.storage.put(scratch, _name(digest.hexdigest()))
        return digest.hexdigest()

    def details(self, content_id: str) -> StoredFile | None:
        """None if it has not been uploaded."""
        return self.storage.details(_name(content_id)) if CONTENT_ID.fullmatch(content_id) else None

    def find(self, content_id: str) -> Path | None:
        """The upload as a file on this machine, which from S3 is a copy among the temporary files."""
        if self.details(content_id) is None:
            return None
        if path := self.storage.local_path(_name(content_id)):
            return path
        copies = _copies()
        copies.mkdir(mode=0o700, exist_ok=True)
        if not (copies / content_id).exists():
            _make_room(copies)
            with self.storage.scratch() as scratch:
                self.storage.fetch(_name(content_id), scratch)
                scratch.replace(copies / content_id)
        os.utime(copies / content_id, ns=(time.time_ns(), (copies / content_id).stat().st_mtime_ns))
        return copies / content_id

    def sweep(self, added: Collection[str], seconds: float | None = None) -> None:
        """Delete the uploads that nobody added within a day, or `seconds`, and what was left half written."""
        unclaimed = [file for content_id, file in self.every().items() if content_id not in added]
        for file in [*unclaimed, *self.storage.files(".scratch")]:
            if file.modified_ns / 1e9 < time.time() - (seconds or _UNCLAIMED_SECONDS):
                self.storage.delete(file.name)

    def every(self) -> dict[str, StoredFile]:
        """By content id. Where the project's folder is also its user's, `videos` may hold other files."""
        files = {file.name.removeprefix("videos/"): file for file in self.storage.files("videos")}
        return {name: file for name, file in files.items() if CONTENT_ID.fullmatch(name)}

    def delete(self, content_id: str) -> None:
        self.storage.delete(_name(content_id))
        (_copies() / content_id).unlink(missing_ok=True)


def _name(content_id: str) -> str:
    return f"videos/{content_id}"


def _copies() -> Path:
    return Path(tempfile.gettempdir(), f"nextclip-videos-{os.getuid()}")


def _make_room(copies: Path) -> None:
    with contextlib.suppress(FileNotFoundError):  # another process is doing the same
        newest_first = sorted(
            ((path.stat(), path) for path in copies.iterdir()), key=lambda pair: -pair[0].st_atime
        )
        total = 0
        for details, path in newest_first:
            total += details.st_size
            if total > _COPIES_BYTES and details.st_atime < time.time() - _IN_USE_SECONDS:
                path.unlink()
