"""A video as the bytes that are uploaded."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from nextclip.media import picture_folders


@contextlib.contextmanager
def opened_for_upload(path: Path) -> Iterator[BinaryIO]:
    """A folder of pictures goes as a zip, which has the same content id."""
    with contextlib.ExitStack() as closing:
        if path.is_dir():
            packed = Path(closing.enter_context(tempfile.TemporaryDirectory()), "pictures.zip")
            picture_folders.pack(path, packed)
            path = packed
        yield closing.enter_context(path.open("rb"))
