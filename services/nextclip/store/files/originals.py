"""Users' own video files, which a project refers to and does not keep."""

import functools
import hashlib
from pathlib import Path


def holds(path: Path, content_id: str, size: int, modified_ns: int | None) -> bool:
    """Whether the file still has this content. It is read only if it was touched and has kept its size.

    Without `modified_ns` its size alone decides. A folder of pictures need only be there.
    """
    try:
        if path.is_dir():
            return True
        details = path.stat()
        if details.st_size != size:
            return False
        return (
            modified_ns in (None, details.st_mtime_ns) or _content_id(path, details.st_mtime_ns) == content_id
        )
    except OSError:
        return False


@functools.lru_cache(maxsize=100_000)
def _content_id(path: Path, _modified_ns: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
