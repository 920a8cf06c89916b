"""Videos that were sent to the project, kept under their content id."""

import contextlib
import hashlib
import os
import re
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from nextclip.model.errors import LimitExceeded, Unavailable
from nextclip.model.limits import LARGEST_UPLOAD

_UNCLAIMED_SECONDS = 24 * 3600


class Uploads:
    """An upload waits in `incoming` until it is added. One that was only searched is deleted a day later."""

    def __init__(self, folder: Path) -> None:
        self._kept, self._incoming = folder, folder / "incoming"

    def receive(self, chunks: Iterable[bytes]) -> str:
        """Returns the content id."""
        digest, size = hashlib.sha256(), 0
        try:
            self._incoming.mkdir(parents=True, exist_ok=True)
            self._sweep()
            with tempfile.TemporaryDirectory(dir=self._incoming) as scratch:
                with Path(scratch, "upload").open("wb") as file:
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
                Path(scratch, "upload").replace(self._incoming / digest.hexdigest())
        except OSError as error:
            raise Unavailable(f"The upload cannot be stored ({error.strerror}).") from error
        return digest.hexdigest()

    def find(self, content_id: str) -> Path | None:
        if not re.fullmatch("[0-9a-f]{64}", content_id):
            return None
        return next(
            (path for at in (self._kept, self._incoming) if (path := at / content_id).is_file()), None
        )

    def keep(self, content_id: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            (self._incoming / content_id).replace(self._kept / content_id)

    def _sweep(self) -> None:
        for path in [*self._incoming.glob("*/upload"), *self._incoming.iterdir()]:
            with contextlib.suppress(OSError):
                if path.stat().st_mtime < time.time() - _UNCLAIMED_SECONDS:
                    path.rmdir() if path.is_dir() else path.unlink()
