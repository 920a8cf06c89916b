"""Files that are too large for one message, kept for a day so that a caller can fetch them in parts.

They are kept apart from the uploads, as whoever may export may not have the videos themselves.
"""

import re
import secrets
import time
from dataclasses import dataclass

from nextclip.store.files.storage import Storage
from nextclip.values.errors import NotFound

FOLDER = "downloads"
_KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Downloads:
    storage: Storage

    def keep(self, content: bytes) -> str:
        """Returns its id, which cannot be guessed."""
        for file in self.storage.files(FOLDER):
            if file.modified_ns / 1e9 < time.time() - _KEPT_SECONDS:
                self.storage.delete(file.name)
        download_id = secrets.token_hex(16)
        with self.storage.scratch() as scratch:
            scratch.write_bytes(content)
            self.storage.put(scratch, f"{FOLDER}/{download_id}")
        return download_id

    def read(self, download_id: str, offset: int = 0, count: int | None = None) -> tuple[bytes, int]:
        """Up to `count` bytes from `offset` on, and the size of the whole."""
        name = f"{FOLDER}/{download_id}"
        if not (details := re.fullmatch("[0-9a-f]{32}", download_id) and self.storage.details(name)):
            raise NotFound(f"There is no download {download_id!r}; they are kept for a day. Export again.")
        with self.storage.open(name) as file:
            file.seek(min(max(offset, 0), details.size))
            return file.read(count), details.size
