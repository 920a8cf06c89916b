"""Notices the files that appear in watched folders, once they are complete."""

import time
from collections.abc import Sequence

from nextclip.media.files import StrPath, VideoFile, scan

QUIET_SECONDS = 10
"""A file that has not changed for this long is taken to be complete."""


class NewFiles:
    def __init__(self, paths: Sequence[StrPath], quiet_seconds: float = QUIET_SECONDS) -> None:
        self._paths, self._quiet_seconds = paths, quiet_seconds
        self._first_seen: dict[VideoFile, float] = {}
        self._handed_out: set[VideoFile] = set()

    def complete(self, trust_old: bool = False) -> list[VideoFile]:
        """Each state of a file is given once, so a bad one is not tried again until it changes.

        A copy may keep its original's time while it grows, so that time counts only with `trust_old`.
        """
        now = time.monotonic()
        self._first_seen = {file: self._first_seen.get(file, now) for file in scan(self._paths).files}
        self._handed_out &= self._first_seen.keys()
        quiet = [
            file
            for file, seen in self._first_seen.items()
            if file not in self._handed_out
            if now - seen >= self._quiet_seconds or (trust_old and self._is_old(file))
        ]
        self._handed_out.update(quiet)
        return quiet

    def try_again(self, files: Sequence[VideoFile]) -> None:
        self._handed_out.difference_update(files)

    def _is_old(self, file: VideoFile) -> bool:
        try:
            details = file.path.stat()
        except OSError:
            return False
        return max(details.st_mtime, details.st_ctime) < time.time() - self._quiet_seconds
